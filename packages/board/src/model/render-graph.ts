import { clip, oneLine } from "@muster/host";
import { depths } from "./graph.ts";
import { type Status, statuses } from "./status.ts";
import { dependenciesOf, listIds, type Task } from "./task.ts";

export const graphFormats = ["text", "mermaid", "dot"] as const;
export type GraphFormat = (typeof graphFormats)[number];

export const statusMarks: Record<Status, string> = {
  pending: "[ ]",
  in_progress: "[>]",
  completed: "[x]",
  failed: "[!]",
  waiting_confirmation: "[?]",
  cancelled: "[-]",
};

const fills: Record<Status, string> = {
  pending: "#f6f8fa",
  in_progress: "#b6e3ff",
  completed: "#aceebb",
  failed: "#ffcecb",
  waiting_confirmation: "#fae17d",
  cancelled: "#d0d7de",
};

type Graph = ReadonlyMap<number, Task>;

const titleOf = (task: Task) => clip(oneLine(task.subject), 100);

const edgesOf = (graph: Graph) =>
  [...graph.values()].flatMap((task) =>
    dependenciesOf(task).flatMap((id) => (graph.has(id) ? { from: id, to: task.id } : [])),
  );

function text(graph: Graph): string[] {
  const depthOf = depths(graph);
  const depth = (task: Task) => depthOf.get(task.id) ?? 0;
  const tasks = [...graph.values()].sort((a, b) => depth(a) - depth(b) || a.id - b.id);
  return tasks.flatMap((task, at) => {
    const after = dependenciesOf(task).sort((a, b) => a - b);
    const edges = after.length > 0 ? ` (after ${listIds(after)})` : "";
    const line = `  ${statusMarks[task.status]} #${task.id}: ${oneLine(task.subject)}${edges}`;
    const previous = tasks[at - 1];
    if (previous && depth(previous) === depth(task)) return line;
    return [Number.isFinite(depth(task)) ? `Level ${depth(task) + 1}` : "Held by a cycle", line];
  });
}

function mermaid(graph: Graph): string[] {
  // Mermaid reads markup, directives and icons even inside quotes, so all other punctuation is an entity.
  const escaped = (label: string) => label.replace(/[^\w ,./\u0080-\uffff-]/g, (c) => `#${c.charCodeAt(0)};`);
  const tasks = [...graph.values()];
  const used = statuses.filter((status) => tasks.some((task) => task.status === status));
  return [
    "flowchart TD",
    ...tasks.map((task) => `  t${task.id}["${task.id}: ${escaped(titleOf(task))}"]:::${task.status}`),
    ...edgesOf(graph).map(({ from, to }) => `  t${from} --> t${to}`),
    ...used.map((status) => `  classDef ${status} fill:${fills[status]},color:#1f2328`),
  ];
}

function dot(graph: Graph): string[] {
  const escaped = (label: string) => label.replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;");
  const node = (task: Task) =>
    `  t${task.id} [label="#${task.id}: ${escaped(titleOf(task))}", fillcolor="${fills[task.status]}"];`;
  return [
    "digraph tasks {",
    '  node [shape=box, style="rounded,filled"];',
    ...[...graph.values()].map(node),
    ...edgesOf(graph).map(({ from, to }) => `  t${from} -> t${to};`),
    "}",
  ];
}

/** The graph with arrows from each task to those that wait for it. It ends with no newline. */
export function renderGraph(tasks: readonly Task[], format: GraphFormat): string {
  return { text, mermaid, dot }[format](new Map(tasks.map((task) => [task.id, task]))).join("\n");
}
