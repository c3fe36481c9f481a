import { ww } from "../library.js";
import { Roads } from "../roads.js";
import { BLUE, RED } from "../view.js";

const FLOCK = 400;
const TRAP = `${RED}66`;

export function walkers(level) {
  const roads = new Roads(level);
  const flock = ww.walkers_create(roads.graph, null);
  const trapRadius = level.width / 40;
  const traps = [];
  let [finished, trapped] = [0, 0];
  const isTrapped = ({ position }) => traps.some(({ x, z }) => Math.hypot(position.x - x, position.z - z) < trapRadius);
  return {
    help: "Walkers choose their way at each fork. Click to set a trap, and the flock learns to go round it.",
    key: { Walker: BLUE, Trap: TRAP, ...Roads.key },
    click: (place) => traps.push(place),
    step(seconds) {
      const walking = ww.walkers_list(flock);
      for (const { id } of [...walking].filter(isTrapped)) {
        ww.walkers_report_death(flock, id);
        trapped++;
      }
      if (walking.length < FLOCK && roads.hasEnds) ww.walkers_spawn(flock, { speed: level.width / 8 }, 1);
      ww.walkers_step(flock, seconds);
      for (const { kind } of ww.walkers_poll_events(flock)) finished += kind === ww.WALKER_FINISHED;
    },
    draw(view) {
      roads.draw(view);
      traps.forEach((trap) => view.disc(trap, TRAP, view.pixelsIn(trapRadius)));
      view.crowd(ww.walkers_list(flock), BLUE, 5);
      return roads.hasEnds
        ? `${finished} have crossed, and ${trapped} were trapped.`
        : "The level has too few junctions.";
    },
    strokeEnded() {
      roads.follow(level);
      // One whose road is gone would make for a junction in a straight line, through any wall.
      const remaining = new Set([...ww.graph_list_edges(roads.graph)].map(({ id }) => id));
      for (const { id, edge } of ww.walkers_list(flock)) {
        if (!remaining.has(edge)) ww.walkers_remove(flock, id);
      }
    },
    destroy() {
      ww.walkers_destroy(flock);
      roads.destroy();
    },
  };
}
