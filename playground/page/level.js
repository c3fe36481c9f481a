// A grid, and a picture of it with a pixel for each cell.

import { ww } from "./library.js";

// The tags let the picture ask the library which floors are which.
const SURFACES = {
  wall: { name: "Wall", colour: "#3a4050" },
  water: { name: "Water (very slow)", colour: "#8fc0e0", symbol: "W", cost: 6, tags: 2 },
  mud: { name: "Mud (slow)", colour: "#bfa070", symbol: "S", cost: 3, tags: 1 },
  ground: { name: "Ground", colour: "#f1eee6", symbol: ".", cost: 1, tags: 0 },
};

export class Level {
  picture = document.createElement("canvas");

  // Each character becomes a square of them.
  static magnified(name, text, times) {
    const rows = text.split("\n").map((row) => row.replace(/./g, (symbol) => symbol.repeat(times)) + "\n");
    return new Level(name, new TextEncoder().encode(rows.map((row) => row.repeat(times)).join("")));
  }

  constructor(name, bytes) {
    this.name = name;
    const floors = [SURFACES.water, SURFACES.mud, SURFACES.ground];
    const symbols = floors.map(({ symbol, cost, tags }) => ({ character: symbol.charCodeAt(0), cost, tags }));
    this.grid = ww.grid_create(null);
    try {
      ww.grid_load_text(this.grid, bytes, {
        symbols,
        symbol_count: symbols.length,
        symbol_stride: ww.sizeOf("WwSymbol"),
      });
      if (this.floorCount === 0) throw new Error("it has no floor");
    } catch (error) {
      this.destroy();
      throw error;
    }
    const { min, max } = ww.grid_get_info(this.grid);
    // As much wall after the last floor as before the first.
    [this.width, this.depth] = [min.x + max.x + 1, min.z + max.z + 1];
    Object.assign(this.picture, { width: this.width, height: this.depth });
    this.#fill(SURFACES.wall, 0, 0, Math.max(this.width, this.depth));
    let barred_tags = 0;
    for (const surface of floors) {
      const cells = ww.grid_list_floors(this.grid, { barred_tags });
      const [x, z] = [cells.column("x"), cells.column("z")];
      for (let index = 0; index < cells.length; index++) this.#fill(surface, x(index), z(index), 1);
      barred_tags |= surface.tags;
    }
  }

  get floorCount() {
    return Number(ww.grid_get_info(this.grid).floor_count);
  }

  // What the picture's colours mean.
  get key() {
    return Object.fromEntries(Object.values(SURFACES).map(({ name, colour }) => [name, colour]));
  }

  // The floor nearest to a place that is given as shares of the width and the depth.
  near(across, down) {
    return this.floorNear({ x: across * this.width, y: 0, z: down * this.depth });
  }

  floorNear(position) {
    return ww.grid_nearest_point(this.grid, position, null);
  }

  // A quick pointer skips cells, and a wall should have no gaps.
  stroke(kind, from, to) {
    const steps = Math.ceil(Math.hypot(to.x - from.x, to.z - from.z)) || 1;
    for (let step = 1; step <= steps; step++) {
      const along = (axis) => from[axis] + ((to[axis] - from[axis]) * step) / steps;
      this.#paint(kind, { x: along("x"), z: along("z") });
    }
  }

  #paint(kind, centre) {
    const surface = SURFACES[kind];
    const side = Math.ceil(Math.max(this.width, this.depth) / 80);
    const [x, z] = [Math.round(centre.x - side / 2), Math.round(centre.z - side / 2)];
    const [width, depth] = [Math.min(side, this.width - x), Math.min(side, this.depth - z)];
    const edits = [];
    for (let row = Math.max(z, 0); row < z + depth; row++) {
      for (let column = Math.max(x, 0); column < x + width; column++) {
        const [cell, { cost, tags }] = [{ x: column, y: 0, z: row }, surface];
        edits.push(cost ? { kind: ww.EDIT_SET_FLOOR, cell, cost, tags } : { kind: ww.EDIT_REMOVE_FLOOR, cell });
      }
    }
    ww.grid_apply_edits(this.grid, edits);
    this.#fill(surface, x, z, side);
  }

  #fill({ colour }, x, z, side) {
    const context = this.picture.getContext("2d");
    context.fillStyle = colour;
    context.fillRect(x, z, side, side);
  }

  destroy() {
    ww.grid_destroy(this.grid);
  }
}
