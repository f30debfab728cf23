// A plain A* on a road map, with decrease-key. The calls to `log` are all that it takes to trace it:
//
//     node astar.js | searchreel check -

const log = (fields) => console.log(JSON.stringify(fields));

const map = {
  nodes: [
    { id: "Farm", x: 0, y: 0 },
    { id: "Ford", x: 4, y: 0 },
    { id: "Inn", x: 2, y: 3 },
    { id: "Mill", x: 7, y: 2 },
    { id: "Quarry", x: 6, y: -4 },
    { id: "Port", x: 11, y: 0 },
  ],
  edges: [
    { source: "Farm", target: "Ford", weight: 4 },
    { source: "Farm", target: "Inn", weight: 4 },
    { source: "Ford", target: "Mill", weight: 9 },
    { source: "Ford", target: "Quarry", weight: 6 },
    { source: "Inn", target: "Mill", weight: 6 },
    { source: "Mill", target: "Port", weight: 5 },
    { source: "Quarry", target: "Port", weight: 8 },
  ],
};

function* roads(at) {
  for (const { source, target, weight } of map.edges) {
    if (source === at) yield [target, weight];
    if (target === at) yield [source, weight];
  }
}

function astar(start, goal) {
  const place = (id) => map.nodes.find((node) => node.id === id);
  const h = (id) => Math.hypot(place(id).x - place(goal).x, place(id).y - place(goal).y);

  log({ searchreel: 1, algorithm: "A*", start, goal, map });
  const g = new Map([[start, 0]]);
  const parent = new Map();
  const open = [start];
  log({ event: "push", at: start, g: 0, h: h(start) });
  while (open.length > 0) {
    open.sort((a, b) => g.get(a) + h(a) - (g.get(b) + h(b)));
    const at = open.shift();
    log({ event: "pop", at, g: g.get(at) });
    if (at === goal) {
      const path = [at];
      while (parent.has(path[0])) path.unshift(parent.get(path[0]));
      return { path, cost: g.get(at) };
    }
    for (const [next, cost] of roads(at)) {
      if (g.get(at) + cost >= (g.get(next) ?? Infinity)) continue;
      g.set(next, g.get(at) + cost);
      parent.set(next, at);
      const waiting = open.includes(next);
      if (!waiting) open.push(next);
      log({ event: waiting ? "update" : "push", at: next, g: g.get(next), h: h(next) });
    }
  }
  return { path: null };
}

log({ event: "end", ...astar("Farm", "Port") });
