/** @typedef {Map<string, Map<string, string>>} Graph For each file or folder, those it imports, with an example. */

/** The two entries of one folder that an import joins. A folder's name ends in `/`. @param {string} from @param {string} to */
function siblings(from, to) {
  let shared = 0;
  for (let at = 0; at < from.length && from[at] === to[at]; at++) if (from[at] === "/") shared = at + 1;
  return [from, to].map((path) => path.slice(0, path.indexOf("/", shared) + 1 || undefined));
}

/** One cycle for each edge that closes one, with its first node repeated at its end. @param {Graph} graph */
function cyclesIn(graph) {
  /** @type {string[][]} */
  const cycles = [];
  const seen = new Set();
  /** @param {string} node @param {string[]} trail */
  const visit = (node, trail) => {
    if (trail.includes(node)) cycles.push([...trail.slice(trail.indexOf(node)), node]);
    if (seen.has(node)) return;
    seen.add(node);
    for (const next of graph.get(node)?.keys() ?? []) visit(next, [...trail, node]);
  };
  for (const node of graph.keys()) visit(node, []);
  return cycles;
}

/**
 * Cycles among the files and sub-folders of any one folder. Every cycle between files shows as one of these,
 * in the nearest folder that holds them all. Type imports count.
 * @param {import("./sources.mjs").Unit} unit
 */
export function cycleFaults({ name, imports }) {
  /** @type {Graph} */
  const graph = new Map();
  for (const { file, path } of imports) {
    if (path === undefined) continue;
    const [from = "", to = ""] = siblings(file, path);
    graph.set(from, (graph.get(from) ?? new Map()).set(to, `${file} imports ${path}`));
  }
  return cyclesIn(graph).map((cycle) =>
    [
      `${name}/src has a cycle: ${cycle.join(" -> ")}. Move what they share to a file below them all.`,
      ...cycle.slice(1).map((to, at) => `  ${graph.get(cycle[at] ?? "")?.get(to)}`),
    ].join("\n"),
  );
}
