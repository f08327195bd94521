/** For each node, the nodes that it points at. */
export type Edges = readonly (readonly number[])[];

export interface Components {
  /** Each comes after those that it points at. */
  members: number[][];
  /** For each node, its index in `members`. */
  of: number[];
}

/** Tarjan's strongly connected components, on a stack of its own since a chain may be very long. */
export function componentsOf(edges: Edges, starts: Iterable<number> = edges.keys()): Components {
  const members: number[][] = [];
  const of = edges.map(() => -1);
  const heights = new Int32Array(edges.length).fill(-1);
  const open: number[] = [];
  const enter = (node: number) => {
    heights[node] = open.length;
    return { node, next: 0, height: open.length, lowest: open.push(node) - 1 };
  };
  for (const start of starts) {
    const path = heights[start] === -1 ? [enter(start)] : [];
    for (let step = path.at(-1); step; step = path.at(-1)) {
      const target = edges[step.node]?.[step.next++];
      if (target !== undefined) {
        if (heights[target] === -1) path.push(enter(target));
        else if (of[target] === -1) step.lowest = Math.min(step.lowest, heights[target] ?? 0);
        continue;
      }
      path.pop();
      const parent = path.at(-1);
      if (parent && step.lowest < step.height) {
        parent.lowest = Math.min(parent.lowest, step.lowest);
        continue;
      }
      const component = open.splice(step.height).sort(ascending);
      for (const node of component) of[node] = members.length;
      members.push(component);
    }
  }
  return { members, of };
}

/** The edges between components. */
export const condense = (edges: Edges, { members, of }: Components): number[][] =>
  members.map((nodes, own) =>
    distinct(nodes.flatMap((node) => edges[node] ?? []).map((target) => of[target] ?? own)).filter(
      (other) => other !== own,
    ),
  );

export function reversed(edges: Edges): number[][] {
  const sources = edges.map((): number[] => []);
  for (const [node, targets] of edges.entries()) for (const target of targets) sources[target]?.push(node);
  return sources;
}

const ascending = (a: number, b: number) => a - b;

export const distinct = (nodes: Iterable<number>): number[] => [...new Set(nodes)].sort(ascending);
