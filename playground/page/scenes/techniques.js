// One race, run with a technique and without it.

import { Level } from "../level.js";
import { ww } from "../library.js";
import { TECHNIQUES } from "../techniques.js";
import { BLUE, GREEN, ORANGE, RED } from "../view.js";

// Steps of one length make a race end the same way every time.
const TICK = 1 / 60;
const LONGEST_RACE = 20;
const RADIUS = 0.3;
const SIDES = [
  { start: "a", goal: "A", colour: BLUE, goalColour: RED },
  { start: "b", goal: "B", colour: ORANGE, goalColour: GREEN },
];

// A swarm on one copy of the map, whose first row is `top`. Agents leave as they arrive.
class Lane {
  #swarm;
  #sides = new Map();
  #total = 0;
  #left = 0;
  #seconds = 0;

  constructor(title, grid, rows, top, techniques) {
    this.title = title;
    this.top = top;
    this.#swarm = ww.swarm_create(grid, { techniques });
    const marked = (mark) =>
      rows.flatMap((row, z) =>
        [...row].flatMap((symbol, x) => (symbol === mark ? [{ x: x + 1.5, y: 0, z: top + z + 0.5 }] : [])),
      );
    for (const side of SIDES) {
      const [starts, goals] = [marked(side.start), marked(side.goal)];
      if (starts.length === 0) continue;
      const group = ww.swarm_add_group(this.#swarm, null, null);
      ww.swarm_add_agents(this.#swarm, group, starts, { radius: RADIUS });
      ww.swarm_set_targets(this.#swarm, group, goals);
      this.#sides.set(group, { ...side, goals });
      this.#total += starts.length;
    }
    this.#left = this.#total;
  }

  get #isOver() {
    return this.#left === 0 || this.#seconds >= LONGEST_RACE;
  }

  tick() {
    if (this.#isOver) return;
    ww.swarm_step(this.#swarm, TICK);
    this.#seconds += TICK;
    const events = [...ww.swarm_poll_events(this.#swarm)];
    const arrived = events.filter(({ kind }) => kind === ww.SWARM_EVENT_ARRIVED).map(({ agent }) => agent);
    ww.swarm_remove_agents(this.#swarm, arrived);
    this.#left -= arrived.length;
  }

  draw(view) {
    view.label(this.title, { x: 1, z: this.top - 0.5 });
    for (const { goals, goalColour } of this.#sides.values()) {
      goals.forEach((goal) => view.ring(goal, goalColour, view.pixelsIn(RADIUS)));
    }
    for (const { group, position } of ww.swarm_list_agents(this.#swarm)) {
      view.disc(position, this.#sides.get(group).colour, view.pixelsIn(RADIUS));
    }
    const time = `${this.#seconds.toFixed(1)}\u00a0s`;
    return `${this.title}: ${this.#total - this.#left} of ${this.#total} arrived in ${time}.`;
  }

  destroy() {
    ww.swarm_destroy(this.#swarm);
  }
}

// Two copies of a technique's map, one above the other.
class Race {
  #lanes;

  constructor({ name, bit, others, map }) {
    const rows = map.split("\n").map((row) => row.trim());
    const wall = "#".repeat(rows[0].length + 2);
    const floors = rows.map((row) => `#${row.replace(/[ab]/gi, ".")}#`);
    this.level = Level.magnified(name, [wall, ...floors, wall, ...floors, wall].join("\n"), 1);
    const allowed = TECHNIQUES.filter((other) => others?.includes(other.name) ?? true);
    const bits = allowed.reduce((bits, other) => bits | other.bit, bit);
    this.#lanes = [
      new Lane("With it", this.level.grid, rows, 1, bits),
      new Lane("Without it", this.level.grid, rows, rows.length + 2, bits & ~bit),
    ];
  }

  tick() {
    this.#lanes.forEach((lane) => lane.tick());
  }

  draw(view) {
    return this.#lanes.map((lane) => lane.draw(view)).join("\n");
  }

  destroy() {
    this.#lanes.forEach((lane) => lane.destroy());
    this.level.destroy();
  }
}

function conditions({ others }) {
  if (!others) return "All the other techniques are on in both lanes.";
  const kept = others.length > 0 ? `only ${others.join(" and ").toLowerCase()}` : "no other technique";
  return `Both lanes have ${kept}, as the rest would hide the difference.`;
}

export function techniques(_, controls, { open, subject: technique = TECHNIQUES.at(-1) }) {
  const names = TECHNIQUES.map(({ name }) => name);
  controls.choice(names, TECHNIQUES.indexOf(technique), (index) => open("Techniques", TECHNIQUES[index]));
  const race = new Race(technique);
  const isTwoWay = technique.map.includes("b");
  let due = 0;
  return {
    level: race.level,
    help: `${technique.name}: ${technique.line}\n${conditions(technique)} Click to run it again.`,
    key: { Agent: BLUE, "Its goal": RED, ...(isTwoWay && { "Oncoming agent": ORANGE, "Oncoming goal": GREEN }) },
    click: () => open("Techniques", technique),
    step(seconds) {
      for (due += seconds; due >= TICK; due -= TICK) race.tick();
    },
    draw: (view) => race.draw(view),
    destroy: () => race.destroy(),
  };
}
