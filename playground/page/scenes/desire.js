import { ww } from "../library.js";
import { BLUE } from "../view.js";

const WORK_A_FRAME = 30_000n;

const worn = (share) => `rgb(120 50 10 / ${0.25 + 0.75 * share})`;

export function desirePaths(level) {
  const desire = ww.desire_create(level.grid, null, null);
  const range = 4 * (level.width + level.depth);
  const kind = ww.desire_add_kind(desire, 1, range, range);
  const places = [];
  let [wear, pairs] = [[], 0];
  let isCurrent = false;

  function add(place) {
    ww.desire_add_points(desire, [{ cell: ww.grid_snap(level.grid, place).cell, kind }], null);
    places.push(place);
    isCurrent = false;
  }

  [
    level.near(0.05, 0.1),
    level.near(0.45, 0.05),
    level.near(0.9, 0.1),
    level.near(0.15, 0.8),
    level.near(0.62, 0.8),
    level.near(0.9, 0.65),
  ].forEach(add);
  return {
    help: "Click to add a place that people would have gone to. The darker the ground, the more of them walked there.",
    key: { Place: BLUE, "Worn ground": worn(0.7) },
    click: add,
    step() {
      const isDone = ww.desire_advance(desire, WORK_A_FRAME);
      if (isDone && !isCurrent) [wear, pairs] = [[...ww.desire_list_wear(desire)], ww.desire_list_pairs(desire).length];
      isCurrent = isDone;
    },
    draw(view) {
      for (const { cell, normalised } of wear) view.cell(cell.x, cell.z, worn(normalised));
      places.forEach((place) => view.disc(place, BLUE, 6));
      return isCurrent ? `${pairs} pairs of places are joined.` : "Working, a slice in each frame.";
    },
    edited: () => (isCurrent = false),
    destroy: () => ww.desire_destroy(desire),
  };
}
