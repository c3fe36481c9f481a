import { ww } from "../library.js";
import { BLUE, RED } from "../view.js";

const MOST_PAWNS = 400;
const POINTS = 14;
const SIGHT = 60;
const TURNS_A_SECOND = 20;

export function pawns(level) {
  const board = ww.pawns_create(level.grid, { zone_stops: 1 });
  const cellAt = (place) => ww.grid_snap(level.grid, place).cell;
  const middleOf = ({ x, z }) => ({ x: x + 0.5, z: z + 0.5 });
  const hero = ww.pawns_add(board, cellAt(level.near(0.3, 0.45)), { team: 1 }, null);
  const floors = [...ww.grid_list_floors(level.grid, null)];
  const anyFloor = () => floors[Math.floor(Math.random() * floors.length)];
  let [seen, range, due, turns] = [[], [], 0, 0];

  function lookRound() {
    seen = [...ww.pawns_list_seen(board, ww.pawns_get_pawn(board, hero, ww.sizeOf("WwPawn")).cell, { range: SIGHT })];
    range = [...ww.pawns_list_range(board, hero, POINTS)];
  }

  function takeTurn() {
    for (const { id, cell, goal } of ww.pawns_list_pawns(board)) {
      if (id !== hero && cell.x === goal.x && cell.z === goal.z) ww.pawns_set_goal(board, id, anyFloor());
    }
    ww.pawns_take_turn(board);
    turns++;
    lookRound();
  }

  for (let count = 0; count < Math.min(MOST_PAWNS, floors.length / 8); count++) {
    const cell = anyFloor();
    if (!ww.pawns_pawn_at(board, cell)) ww.pawns_add(board, cell, null, null);
  }
  return {
    help: "Click to send the blue pawn. It sees the yellow cells, and one move could take it to the blue ones.",
    needsRestart: true,
    click: (place) => ww.pawns_set_goal(board, hero, cellAt(place)),
    step(seconds) {
      for (due += seconds * TURNS_A_SECOND; due >= 1; due--) takeTurn();
    },
    draw(view) {
      for (const { x, z } of seen) view.cell(x, z, "rgb(255 210 0 / 0.4)");
      for (const { cell } of range) view.cell(cell.x, cell.z, "rgb(47 111 208 / 0.35)");
      for (const { id, cell } of ww.pawns_list_pawns(board))
        view.disc(middleOf(cell), id === hero ? BLUE : RED, id === hero ? 5 : 2);
      return `Turn ${turns}. It sees ${seen.length} cells, and ${range.length} are within one move.`;
    },
    destroy: () => ww.pawns_destroy(board),
  };
}
