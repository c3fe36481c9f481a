import { ww } from "../library.js";
import { BLUE, RED } from "../view.js";

const MOST_UNITS = 144;
const FORMATIONS = {
  Block: ww.FORMATION_BLOCK,
  Heap: ww.FORMATION_HEAP,
  Line: ww.FORMATION_LINE,
  "As they stand": ww.FORMATION_AS_THEY_STAND,
};

export function orders(level, controls) {
  const formation = controls.menu("Formation", Object.keys(FORMATIONS));
  const isQueued = controls.checkbox("After their other orders", false);
  const count = Math.min(MOST_UNITS, Math.ceil(level.floorCount / 20));
  const camp = { kind: ww.SCATTER_WITHIN, position: level.near(0.2, 0.5), radius: Math.sqrt(count) };
  const places = ww.grid_random_points(level.grid, camp, count, null);
  const swarm = ww.swarm_create(level.grid, null);
  const units = [...ww.swarm_add_agents(swarm, ww.swarm_add_group(swarm, null, null), [...places], { speed: 16 })];
  const open = new Map();
  let done = 0;
  return {
    help: "Click to send the army there, in formation.",
    click(place) {
      const options = {
        formation: Object.values(FORMATIONS)[formation.value],
        spacing: 1.5,
        is_queued: isQueued.checked,
      };
      const order = ww.swarm_order_move(swarm, units, place, options);
      if (!isQueued.checked) open.clear();
      open.set(order, { place, unitsLeft: units.length });
    },
    step(seconds) {
      ww.swarm_step(swarm, seconds);
      for (const { kind, order } of ww.swarm_poll_events(swarm)) {
        const isOver = kind === ww.SWARM_EVENT_ORDER_DONE || kind === ww.SWARM_EVENT_ORDER_FAILED;
        if (isOver && open.has(order) && --open.get(order).unitsLeft === 0) done += open.delete(order);
      }
    },
    draw(view) {
      open.forEach(({ place }) => view.disc(place, RED, 5));
      view.crowd(ww.swarm_list_agents(swarm), BLUE, 3);
      return `Orders over: ${done}. Open: ${open.size}.`;
    },
    destroy: () => ww.swarm_destroy(swarm),
  };
}
