import { ww } from "../library.js";
import { BLUE, RED } from "../view.js";

const MOST_AGENTS = 20_000;
const TECHNIQUES = {
  "Direct chase": ww.TECHNIQUE_DIRECT_CHASE,
  Sidestep: ww.TECHNIQUE_SIDESTEP,
  Field: ww.TECHNIQUE_FIELD,
  Traffic: ww.TECHNIQUE_TRAFFIC,
  "Crowd weight": ww.TECHNIQUE_CROWD_WEIGHT,
  Uncrowd: ww.TECHNIQUE_UNCROWD,
  "Right of way": ww.TECHNIQUE_RIGHT_OF_WAY,
};

export function horde(level, controls) {
  let target = level.near(0.75, 0.15);
  const count = Math.min(MOST_AGENTS, Math.ceil(level.floorCount / 1.5));
  const places = ww.grid_random_points(level.grid, { kind: ww.SCATTER_ANYWHERE }, count, null);
  const swarm = ww.swarm_create(level.grid, null);
  const group = ww.swarm_add_group(swarm, null, null);
  ww.swarm_add_agents(swarm, group, [...places], { speed: 8 });
  ww.swarm_set_targets(swarm, group, [target]);
  for (const [name, bit] of Object.entries(TECHNIQUES)) {
    controls.checkbox(name, (ww.swarm_get_options(swarm).techniques & bit) !== 0).onchange = () => {
      const options = ww.swarm_get_options(swarm);
      ww.swarm_set_options(swarm, { ...options, techniques: options.techniques ^ bit });
    };
  }
  return {
    help: "Click to move what the horde is after. Switch a technique off to see what it does.",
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
      return `${moving.toLocaleString("en")} of ${agents.length.toLocaleString("en")} are moving.`;
    },
    destroy: () => ww.swarm_destroy(swarm),
  };
}
