// The swarm's seven techniques, each with a small race that it decides.
//
// In a map, agents on `a` chase `A`, and those on `b` chase `B`. Several techniques can mend one jam, so some races
// allow only the `others` that are named.

import { ww } from "./library.js";

export const TECHNIQUES = [
  {
    name: "Direct chase",
    bit: ww.TECHNIQUE_DIRECT_CHASE,
    line: "Heads straight for the target, lacking a route.",
    others: [],
    map: `a.....................
          ......................
          a...................A.
          ......................
          a.....................`,
  },
  {
    name: "Sidestep",
    bit: ww.TECHNIQUE_SIDESTEP,
    line: "Tries a diagonal when it is blocked.",
    others: ["Direct chase"],
    map: `......................
          .......#..............
          .a.....#............A.
          .......#..............
          ......................`,
  },
  {
    name: "Field",
    bit: ww.TECHNIQUE_FIELD,
    line: "Gets round walls by a shared map of distances.",
    others: ["Direct chase", "Right of way"],
    map: `......................
          .aa....#######........
          .aa..........#......A.
          .aa....#######........
          ......................`,
  },
  {
    name: "Traffic",
    bit: ww.TECHNIQUE_TRAFFIC,
    line: "Takes turns at doorways and in corridors.",
    others: ["Field"],
    map: `..a...a...#...........
          ..........#...........
          ....................A.
          ..........#...........
          ..a...a...#...........`,
  },
  {
    name: "Crowd weight",
    bit: ww.TECHNIQUE_CROWD_WEIGHT,
    line: "Takes another way if the shortest is crowded.",
    map: `aaaaaaaaa.............
          aaaaaaaaa######.......
          aaaaaaaaa######.......
          aaaaaaaaa..........A..
          aaaaaaaaa######.......
          aaaaaaaaa######.......
          aaaaaaaaa.............`,
  },
  {
    name: "Uncrowd",
    bit: ww.TECHNIQUE_UNCROWD,
    line: "Backs out of a jam that lasts.",
    others: ["Field"],
    map: `..........#...........
          ..a.......#.......b...
          B....................A
          ..a.......#.......b...
          ..........#...........`,
  },
  {
    name: "Right of way",
    bit: ww.TECHNIQUE_RIGHT_OF_WAY,
    line: "Yields to one nearer its goal, or squeezes past.",
    map: `......##########......
          ...aa.##########.bb...
          B..aa............bb..A
          ...aa.##########.bb...
          ......##########......`,
  },
];
