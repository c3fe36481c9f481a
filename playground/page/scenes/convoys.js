import { ifRouted, ww } from "../library.js";
import { Roads } from "../roads.js";
import { BLUE, ORANGE } from "../view.js";

const TRUCKS = 5;
const WIDTHS = [1.5, 2, 3];

export function convoys(level, controls) {
  const widths = controls.menu("times the level's width", WIDTHS);
  const roads = new Roads(level);
  const [planner, plan] = [ww.convoys_create(roads.graph), ww.plan_create()];
  const wanted = () => WIDTHS[widths.value] * level.width;
  let [seed, driven, stops] = [0n, 0, null];

  function planAnother() {
    driven = 0;
    stops = null;
    if (!roads.hasEnds) return;
    stops = ifRouted(() => {
      ww.convoys_plan(planner, { length: wanted(), seed: seed++ }, plan);
      ww.convoys_remember(planner, plan, 0);
      return [...ww.plan_list_stops(plan, 0)];
    });
  }

  planAnother();
  widths.onchange = planAnother;
  return {
    help: "Click for another escort mission of about the wanted length. It shuns the roads of the last ones.",
    key: { Truck: BLUE, Mission: ORANGE, ...Roads.key },
    click: planAnother,
    step: (seconds) => (driven += (seconds * level.width) / 10),
    draw(view) {
      roads.draw(view);
      if (!stops) return "No road joins the west to the east.";
      const length = stops.at(-1).distance;
      view.line(
        stops.map((stop) => stop.position),
        ORANGE,
        4,
      );
      for (let truck = 0; truck < TRUCKS; truck++) {
        const distance = (driven + (truck * level.width) / 60) % (length || 1);
        const [position] = ww.plan_sample_rounded(plan, 0, distance, level.width / 100);
        view.disc(position, BLUE, 6);
      }
      return `It is ${length.toFixed(0)} cells long, for ${wanted().toFixed(0)} wanted.`;
    },
    strokeEnded() {
      roads.follow(level);
      planAnother();
    },
    destroy() {
      ww.plan_destroy(plan);
      ww.convoys_destroy(planner);
      roads.destroy();
    },
  };
}
