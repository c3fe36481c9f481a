import { ww } from "../library.js";
import { TECHNIQUES } from "../techniques.js";
import { BLUE, RED } from "../view.js";
import { figure } from "../words.js";

const MOST_AGENTS = 20_000;

export function horde(level, controls, { open }) {
  let target = level.near(0.75, 0.15);
  const count = Math.min(MOST_AGENTS, Math.ceil(level.floorCount / 1.5));
  const places = ww.grid_random_points(level.grid, { kind: ww.SCATTER_ANYWHERE }, count, null);
  const swarm = ww.swarm_create(level.grid, null);
  const group = ww.swarm_add_group(swarm, null, null);
  ww.swarm_add_agents(swarm, group, [...places], { speed: 8 });
  ww.swarm_set_targets(swarm, group, [target]);
  for (const technique of TECHNIQUES) {
    const { name, bit, line } = technique;
    const isOn = (ww.swarm_get_options(swarm).techniques & bit) !== 0;
    controls.explainedCheckbox(name, isOn, line, () => open("Techniques", technique)).onchange = () => {
      const options = ww.swarm_get_options(swarm);
      ww.swarm_set_options(swarm, { ...options, techniques: options.techniques ^ bit });
    };
  }
  return {
    help: "Click to move the target. Most techniques act only in a jam, so each has a small scene that shows it.",
    key: { Agent: BLUE, Target: RED },
    click(place) {
      ww.swarm_set_targets(swarm, group, [(target = place)]);
    },
    step: (seconds) => ww.swarm_step(swarm, seconds),
    draw(view) {
      const agents = ww.swarm_list_agents(swarm);
      view.crowd(agents, BLUE, 1);
      view.disc(target, RED, 6);
      const state = agents.column("state");
      let moving = 0;
      for (let index = 0; index < agents.length; index++) moving += state(index) === ww.AGENT_MOVING;
      return `${figure(moving)} of ${figure(agents.length)} are moving.`;
    },
    destroy: () => ww.swarm_destroy(swarm),
  };
}
