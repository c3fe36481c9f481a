// A graph of the level's junctions, with starts in the west and ends in the east.

import { ww } from "./library.js";
import { GREEN, PALE, RED } from "./view.js";

export class Roads {
  constructor(level) {
    this.graph = ww.graph_create_from_grid(level.grid, null);
    const nodes = [...ww.graph_list_nodes(this.graph)].sort((a, b) => a.position.x - b.position.x);
    const outer = Math.ceil(nodes.length / 20);
    this.starts = this.#flag(nodes.slice(0, outer), ww.NODE_START);
    this.ends = this.#flag(nodes.slice(nodes.length - outer), ww.NODE_END);
    const positions = new Map(nodes.map(({ id, position }) => [id, position]));
    this.lines = [...ww.graph_list_edges(this.graph)].map(({ from, to }) => [positions.get(from), positions.get(to)]);
  }

  #flag(nodes, flags) {
    nodes.forEach(({ id, position }) => ww.graph_set_node(this.graph, id, { position, flags }));
    return nodes.map(({ position }) => position);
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
