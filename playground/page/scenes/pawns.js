import { ifRouted, ww } from "../library.js";
import { BLUE, RED } from "../view.js";

const MOST_PAWNS = 400;
const POINTS = 14;
const SIGHT = 60;
const TURNS_A_SECOND = 20;
const SEEN = "rgb(255 210 0 / 0.4)";
const IN_RANGE = "rgb(140 165 255 / 0.9)";

export function pawns(level) {
  const board = ww.pawns_create(level.grid, { zone_stops: 1 });
  const cellAt = (place) => ww.grid_snap(level.grid, place).cell;
  const middleOf = ({ x, z }) => ({ x: x + 0.5, y: 0, z: z + 0.5 });
  const hero = ww.pawns_add(board, cellAt(level.near(0.3, 0.45)), { team: 1 }, null);
  let seed = 0n;
  const anyFloor = () => cellAt(ww.grid_random_point(level.grid, { kind: ww.SCATTER_ANYWHERE, seed: seed++ }, null));
  const hasFloor = (cell) => ifRouted(() => ww.grid_get_floor(level.grid, cell)) !== null;
  let [seen, range, due, turns] = [[], [], 0, 0];

  function lookRound() {
    seen = [...ww.pawns_list_seen(board, ww.pawns_get_pawn(board, hero, ww.sizeOf("WwPawn")).cell, { range: SIGHT })];
    range = [...ww.pawns_list_range(board, hero, POINTS)];
  }

  // A pawn that a wall is drawn on moves to the nearest floor, or leaves if that is taken. The visitor's never leaves.
  function rescue() {
    for (const { id, cell } of [...ww.pawns_list_pawns(board)].filter(({ cell }) => !hasFloor(cell))) {
      const nearest = cellAt(level.floorNear(middleOf(cell)));
      const occupant = ww.pawns_pawn_at(board, nearest);
      if (occupant) ww.pawns_remove(board, id === hero ? occupant : id);
      if (!occupant || id === hero) ww.pawns_place(board, id, nearest);
    }
  }

  function takeTurn() {
    for (const { id, cell, goal } of ww.pawns_list_pawns(board)) {
      const isThere = cell.x === goal.x && cell.z === goal.z;
      if (id !== hero && isThere) ww.pawns_set_goal(board, id, anyFloor());
    }
    ww.pawns_take_turn(board);
    turns++;
    lookRound();
  }

  for (let count = 0; count < Math.min(MOST_PAWNS, level.floorCount / 8); count++) {
    const cell = anyFloor();
    if (!ww.pawns_pawn_at(board, cell)) ww.pawns_add(board, cell, null, null);
  }
  return {
    help: "Click to send the blue pawn. It sees the yellow cells, and one move could take it to the blue ones.",
    key: { "Your pawn": BLUE, "Other pawn": RED, Seen: SEEN, "Within a move": IN_RANGE },
    edited: rescue,
    click: (place) => ww.pawns_set_goal(board, hero, cellAt(place)),
    step(seconds) {
      for (due += seconds * TURNS_A_SECOND; due >= 1; due--) takeTurn();
    },
    draw(view) {
      for (const { x, z } of seen) view.cell(x, z, SEEN);
      for (const { cell } of range) view.cell(cell.x, cell.z, IN_RANGE);
      for (const { id, cell } of ww.pawns_list_pawns(board))
        view.disc(middleOf(cell), id === hero ? BLUE : RED, id === hero ? 5 : 2);
      return `Turn ${turns}. It sees ${seen.length} cells, and ${range.length} are within one move.`;
    },
    destroy: () => ww.pawns_destroy(board),
  };
}
