// A graph of the level's junctions, with starts in the west and ends in the east.

import { ww } from "./library.js";
import { GREEN, PALE, RED } from "./view.js";

const nameOf = ({ x, z }) => `${x},${z}`;

// The level's junctions and the roads between them, each under a name that says where it is.
function survey(level) {
  const graph = ww.graph_create_from_grid(level.grid, null);
  const nodes = [...ww.graph_list_nodes(graph)].sort((a, b) => a.position.x - b.position.x);
  const edges = [...ww.graph_list_edges(graph)];
  ww.graph_destroy(graph);

  const outer = Math.ceil(nodes.length / 20);
  const junctions = new Map();
  nodes.forEach(({ position, flags }, index) => {
    if (index < outer) flags = ww.NODE_START;
    else if (index >= nodes.length - outer) flags = ww.NODE_END;
    junctions.set(nameOf(position), { position, flags });
  });
  const names = new Map(nodes.map(({ id, position }) => [id, nameOf(position)]));
  const roads = new Map();
  for (const edge of edges) {
    const [from, to] = [names.get(edge.from), names.get(edge.to)];
    if (from !== to) roads.set(`${from} ${to}`, { from, to, length: edge.length });
  }
  return { junctions, roads };
}

function removeMissing(ids, wanted, remove) {
  for (const [name, id] of ids) {
    if (wanted.has(name)) continue;
    remove(id);
    ids.delete(name);
  }
}

export class Roads {
  static key = { Road: PALE, Start: GREEN, End: RED };

  graph = ww.graph_create();
  #nodes = new Map();
  #edges = new Map();

  constructor(level) {
    this.follow(level);
  }

  // Changes only what differs, so that whatever works on the graph keeps what it knows of the other roads.
  follow(level) {
    const { junctions, roads } = survey(level);
    removeMissing(this.#edges, roads, (id) => ww.graph_remove_edge(this.graph, id));
    removeMissing(this.#nodes, junctions, (id) => ww.graph_remove_node(this.graph, id));
    for (const [name, junction] of junctions) {
      if (this.#nodes.has(name)) ww.graph_set_node(this.graph, this.#nodes.get(name), junction);
      else this.#nodes.set(name, ww.graph_add_node(this.graph, junction));
    }
    for (const [name, { from, to, length }] of roads) {
      const edge = { from: this.#nodes.get(from), to: this.#nodes.get(to), has_length: true, length };
      if (this.#edges.has(name)) ww.graph_set_edge(this.graph, this.#edges.get(name), edge);
      else this.#edges.set(name, ww.graph_add_edge(this.graph, edge));
    }

    const flagged = (flag) => [...junctions.values()].filter(({ flags }) => flags === flag);
    this.starts = flagged(ww.NODE_START).map(({ position }) => position);
    this.ends = flagged(ww.NODE_END).map(({ position }) => position);
    this.lines = [...roads.values()].map(({ from, to }) => [junctions.get(from).position, junctions.get(to).position]);
  }

  get hasEnds() {
    return this.starts.length > 0 && this.ends.length > 0;
  }

  draw(view) {
    this.lines.forEach((line) => view.line(line, PALE, 1.5));
    this.starts.forEach((place) => view.disc(place, GREEN, 5));
    this.ends.forEach((place) => view.disc(place, RED, 5));
  }

  destroy() {
    ww.graph_destroy(this.graph);
  }
}
