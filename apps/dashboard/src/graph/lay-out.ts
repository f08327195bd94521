import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel } from "@dagrejs/dagre";
import type { Outline } from "./fold.ts";
import { type Box, type Layout, NODE, type Point } from "./geometry.ts";

const GAP = 10;
const SMALLEST_BLOCK = 7;
/** Beyond these, dagre's best placement takes too long, and a plainer one is asked for. */
const FINE = { units: 150, edges: 300 };
/** Dagre recurses along chains, so a deeper graph wraps like text instead of overflowing the stack. */
const MOST_COLUMNS = 100;

interface Unit extends Pick<Box, "width" | "height"> {
  id: number;
  members: number[];
  columns: number;
  dependsOn: number[];
}

/** Many tasks with the same edges would make one endless column, so they form a grid that dagre sees as one node. */
function unitsOf(outline: Outline): { units: Unit[]; unitOf: Map<number, number> } {
  const dependents = new Map<number, number[]>(outline.map(([id]) => [id, []]));
  for (const [id, dependsOn] of outline) for (const from of dependsOn) dependents.get(from)?.push(id);
  const alike = new Map<string, number[]>();
  for (const [id, dependsOn] of outline) {
    const key = `${dependsOn}>${dependents.get(id)}`;
    alike.get(key)?.push(id) ?? alike.set(key, [id]);
  }
  const groups = [...alike.values()].flatMap((ids) =>
    ids.length < SMALLEST_BLOCK ? ids.map((id) => [id]) : [ids],
  );
  const unitOf = new Map(groups.flatMap((ids) => ids.map((id): [number, number] => [id, ids[0] ?? id])));
  const edges = new Map(outline);
  const units = groups.map((members) => {
    const [id = 0] = members;
    const columns = members.length === 1 ? 1 : Math.max(2, Math.round(Math.sqrt(members.length / 3)));
    const frame = members.length === 1 ? -GAP : GAP;
    return {
      id,
      members,
      columns,
      width: columns * (NODE.width + GAP) + frame,
      height: Math.ceil(members.length / columns) * (NODE.height + GAP) + frame,
      dependsOn: [...new Set(edges.get(id)?.flatMap((from) => unitOf.get(from) ?? []))],
    };
  });
  return { units, unitOf };
}

/** For each unit, the dependency that finishes deepest. These alone fix the columns, and none skips one. */
function lastBlockers(units: readonly Unit[]): Map<number, number> {
  const waits = new Map(units.map(({ id, dependsOn }) => [id, dependsOn.length]));
  const dependents = new Map<number, number[]>(units.map(({ id }) => [id, []]));
  for (const { id, dependsOn } of units) for (const from of dependsOn) dependents.get(from)?.push(id);
  const last = new Map<number, number>();
  const depths = new Map(units.filter(({ dependsOn }) => dependsOn.length === 0).map(({ id }) => [id, 0]));
  for (const [from, depth] of depths) {
    for (const id of dependents.get(from) ?? []) {
      waits.set(id, (waits.get(id) ?? 0) - 1);
      if (waits.get(id) !== 0) continue;
      depths.set(id, depth + 1);
      if ((depth + 1) % MOST_COLUMNS !== 0) last.set(id, from);
    }
  }
  return last;
}

function curve(points: readonly Point[]): Box & { path: string } {
  const [xs, ys] = [points.map(({ x }) => Math.round(x)), points.map(({ y }) => Math.round(y))];
  const path = xs.map((x, i) => {
    const middle = (x + (xs[i - 1] ?? x)) / 2;
    return i === 0 ? `M${x} ${ys[i]}` : `C${middle} ${ys[i - 1]} ${middle} ${ys[i]} ${x} ${ys[i]}`;
  });
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y, path: path.join("") };
}

export function layOut(outline: Outline): Layout {
  const { units, unitOf } = unitsOf(outline);
  const links = units.flatMap(({ id, dependsOn }) => dependsOn.map((from) => ({ from, to: id })));
  const fine = units.length <= FINE.units && links.length <= FINE.edges;
  const last = fine ? undefined : lastBlockers(units);

  // Edges point at dependencies and ranks run leftwards, so `longest-path` puts each task as early as it can start.
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  const ranker = fine ? "network-simplex" : "longest-path";
  graph.setGraph({ rankdir: "RL", ranker, nodesep: 20, edgesep: 8, ranksep: 52 });
  for (const { id, width, height } of units) graph.setNode(`${id}`, { width, height });
  for (const { from, to } of links) if (!last || last.get(to) === from) graph.setEdge(`${to}`, `${from}`, {});
  layout(graph, { disableOptimalOrderHeuristic: !fine, useDynamic: false });

  const boxOf = (id: number): Box => {
    const { x = 0, y = 0, width, height } = graph.node(`${id}`);
    return { x: Math.round(x - width / 2), y: Math.round(y - height / 2), width, height };
  };
  const nodes = units.flatMap(({ id: unit, members, columns }) => {
    const { x, y } = boxOf(unit);
    const inset = members.length === 1 ? 0 : GAP;
    return members.map((id, i) => ({
      id,
      ...NODE,
      x: x + inset + (i % columns) * (NODE.width + GAP),
      y: y + inset + Math.floor(i / columns) * (NODE.height + GAP),
    }));
  });
  // An edge runs level through a column and bends only between columns, so that it crosses no block.
  const widths = new Map<number, number>();
  for (const { id, width } of units) {
    const middle = Math.round(graph.node(`${id}`).x ?? 0);
    widths.set(middle, Math.max(width, widths.get(middle) ?? 0));
  }
  const side = ({ x, y }: Point, sign: number) => ({
    x: x + (sign * (widths.get(Math.round(x)) ?? NODE.width)) / 2,
    y,
  });
  const middleOf = ({ x, y, width, height }: Box) => ({ x: x + width / 2, y: y + height / 2 });
  const edges = links.map(({ from, to }) => {
    const [a, b] = [boxOf(from), boxOf(to)];
    // Dagre's points alternate between the gaps and the columns that an edge passes. Only the latter matter.
    const route = fine ? (graph.edge(`${to}`, `${from}`).points ?? []).slice(1, -1) : [];
    const passes = route.filter((_, i) => i % 2 === 1).reverse();
    const points = [
      { x: a.x + a.width, y: a.y + a.height / 2 },
      side(middleOf(a), 1),
      ...passes.flatMap((point) => [side(point, -1), side(point, 1)]),
      side(middleOf(b), -1),
      { x: b.x, y: b.y + b.height / 2 },
    ];
    return { from, to, ...curve(points) };
  });
  const blocks = units.filter(({ members }) => members.length > 1).map(({ id }) => boxOf(id));
  const { width = 0, height = 0 } = graph.graph();
  return { width, height, nodes, blocks, edges, unitOf };
}
