"""Takes a trial's steps with libtcod, and prints the report that `rivals/scripts.rs` reads."""

import ctypes
import json
import math
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import tcod.path
from numpy.typing import NDArray

# Their ratio is the root of two to six places.
STRAIGHT, DIAGONAL = 408, 577


class Level:
    """A map, searched in one of libtcod's ways."""

    def __init__(self, walkable: NDArray[np.bool_], setting: str) -> None:
        self.setting = setting
        self.cost = walkable.astype(np.int8)
        if setting == "AStar":
            self.a_star = tcod.path.AStar(self.cost, diagonal=math.sqrt(2))
        elif setting == "Pathfinder":
            self.finder = tcod.path.Pathfinder(
                tcod.path.SimpleGraph(cost=self.cost, cardinal=STRAIGHT, diagonal=DIAGONAL)
            )
        else:
            self.distances = tcod.path.maxarray(self.cost.shape)

    def place(self, cell: int) -> tuple[int, int]:
        return divmod(cell, int(self.cost.shape[1]))

    def route(self, start: int, goal: int) -> Any:
        if self.setting == "AStar":
            return [self.place(start), *self.a_star.get_path(*self.place(start), *self.place(goal))]
        self.finder.clear()
        self.finder.add_root(self.place(start))
        return self.finder.path_to(self.place(goal))

    def field(self, goal: int) -> NDArray[Any]:
        if self.setting == "Pathfinder":
            self.finder.clear()
            self.finder.add_root(self.place(goal))
            self.finder.resolve()
            return self.finder.distance
        self.distances.fill(np.iinfo(np.int32).max)
        self.distances[self.place(goal)] = 0
        return tcod.path.dijkstra2d(self.distances, self.cost, STRAIGHT, DIAGONAL, out=self.distances)

    def edit(self, cell: int, is_open: bool) -> None:
        self.cost[self.place(cell)] = is_open


def heap_bytes() -> int:
    """What the C library has handed out, from its heap and as pages of their own."""

    class Counters(ctypes.Structure):
        _fields_ = (("values", ctypes.c_size_t * 10),)

    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = Counters
    values = mallinfo().values
    return int(values[7] + values[4])


def timed(work: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    start = time.perf_counter()
    answer = work(*arguments)
    return (time.perf_counter() - start) * 1e6, answer


def take(level: Level, step: dict[str, Any]) -> tuple[float, float | None]:
    if step["kind"] == "route":
        spent, route = timed(level.route, step["from"], step["to"])
        return spent, float(np.linalg.norm(np.diff(route, axis=0), axis=1).sum())
    if step["kind"] == "field":
        spent, field = timed(level.field, step["from"])
        return spent, float(field[field < np.iinfo(np.int32).max].sum(dtype=np.int64)) / STRAIGHT
    return timed(level.edit, step["cell"], step["is_open"])


def main() -> None:
    trial = json.loads(Path(sys.argv[1]).read_text())
    walkable = np.reshape(trial["costs"], (trial["depth"], trial["width"])) > 0
    before = heap_bytes()
    preparing, level = timed(Level, walkable, sys.argv[2])
    times, answers = zip(*[take(level, step) for step in trial["steps"]], strict=True)
    print(json.dumps([preparing, heap_bytes() - before, times, answers]))


if __name__ == "__main__":
    main()
