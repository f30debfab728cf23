"""A plain A* on a grid. The calls to `log` are all that it takes to trace it:

    python3 astar.py | searchreel check -
"""

import heapq
import json
from collections.abc import Iterator

Cell = tuple[int, int]

GRID: list[str] = [
    "....#.....",
    ".##.#.###.",
    ".#..#...#.",
    ".#.####.#.",
    ".#......#.",
]


def log(**fields: object) -> None:
    print(json.dumps(fields))


def neighbours(cell: Cell) -> Iterator[Cell]:
    x, y = cell
    for nx, ny in ((x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)):
        if 0 <= ny < len(GRID) and 0 <= nx < len(GRID[ny]) and GRID[ny][nx] != "#":
            yield nx, ny


def astar(start: Cell, goal: Cell) -> list[Cell] | None:
    def h(cell: Cell) -> int:
        return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])

    log(searchreel=1, algorithm="A*", start=start, goal=goal, map={"grid": GRID, "moves": 4})
    best: dict[Cell, int] = {start: 0}
    parent: dict[Cell, Cell] = {}
    queue: list[tuple[int, int, Cell]] = [(h(start), 0, start)]
    log(event="push", at=start, g=0, h=h(start))
    while queue:
        _, g, cell = heapq.heappop(queue)
        log(event="pop", at=cell, g=g)
        if cell == goal:
            path = [cell]
            while path[-1] in parent:
                path.append(parent[path[-1]])
            return path[::-1]
        if g > best[cell]:
            continue
        for near in neighbours(cell):
            if near not in best or g + 1 < best[near]:
                best[near], parent[near] = g + 1, cell
                f = g + 1 + h(near)
                heapq.heappush(queue, (f, g + 1, near))
                log(event="push", at=near, g=g + 1, h=h(near), f=f)
    return None


if __name__ == "__main__":
    log(event="end", path=astar((0, 4), (9, 4)))
