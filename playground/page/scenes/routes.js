import { ifRouted, ww } from "../library.js";
import { BLUE, GREEN, RED } from "../view.js";

const WORK_A_FRAME = 4000n;

export function routes(level, controls) {
  let [from, to] = [level.near(0.05, 0.1), level.near(0.9, 0.65)];
  const anyAngle = controls.checkbox("At any angle", true);
  const route = ww.route_create(level.grid);
  return {
    help: "Click for a route from the last goal to a new one. It is found afresh in every frame, so draw in its way.",
    key: { Route: BLUE, Start: GREEN, Goal: RED },
    click(place) {
      [from, to] = [to, place];
    },
    step: () => ww.grid_prepare(level.grid, null, WORK_A_FRAME),
    draw(view) {
      const points = ifRouted(() => {
        ww.route_find(route, { from, to, any_angle: anyAngle.checked }, null);
        return [...ww.route_list_points(route)];
      });
      view.line(points?.map((point) => point.position) ?? [], BLUE, 3);
      view.disc(from, GREEN, 6);
      view.disc(to, RED, 6);
      return points ? `It takes ${points.at(-1).seconds.toFixed(1)} s at a cell a second.` : "There is no route.";
    },
    destroy: () => ww.route_destroy(route),
  };
}
