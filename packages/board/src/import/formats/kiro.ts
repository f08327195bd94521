import { clip } from "@muster/host";
import type { ForeignBoard } from "../foreign.ts";
import { statusOfItem } from "./checklist.ts";
import type { Checklist, Item } from "./checklist-items.ts";
import { keepOrder, type Step, specBoard, stepsOf } from "./spec-steps.ts";

/** Formatters escape the star of an optional task. */
const start = /^(\\?\*(?!\*))?\s*(\d+(?:\.\d+)*[a-z]?)\.?(\\?\*)?\s+(.+)/;
const statusOfMark: Record<string, string> = { "-": "started", "~": "open" };

export function isKiro({ items }: Checklist, file: string): boolean {
  const numbered = items.filter(({ text }) => start.test(text));
  const isMarked = ({ text, body }: Item) =>
    /^\\?\*/.test(text) || body.some((line) => /[_*]Requirements?:/.test(line));
  return numbered.length > 0 && (/(^|\/)\.kiro\//.test(file) || numbered.some(isMarked));
}

function read(item: Item) {
  const [, star, id, lateStar, subject = ""] = start.exec(item.text) ?? [];
  const status = statusOfMark[item.mark] ?? statusOfItem(item);
  return id
    ? { id, subject, status: (star || lateStar) && status === "open" ? "optional" : status }
    : undefined;
}

/** Each task's wave, where the file ends with a dependency graph: `{"waves": [{"tasks": ["1.1"]}]}`. */
function wavesOf({ prose }: Checklist): Map<string, number> {
  const code = prose.flatMap(({ text, fenced }) => (fenced ? text : [])).join("");
  const lists = [...(code.split('"waves"')[1] ?? "").matchAll(/"tasks"\s*:\s*\[([^\]]*)/g)];
  return new Map(
    lists.flatMap(([, ids = ""], wave) => (ids.match(/\d+(\.\d+)*/g) ?? []).map((id) => [id, wave])),
  );
}

/** Sub-task 2.1 belongs to task 2, however it is indented. Returns the tasks that group no others. */
function nest(steps: readonly Step[]): Step[] {
  const latest = new Map<string, Step>();
  const children = new Map<Step, Step[]>();
  for (const step of steps) {
    const id = step.task.key.replace(/~\d+$/, "");
    const parent = latest.get(id.split(".").slice(0, -1).join("."));
    latest.set(id, step);
    if (!parent) continue;
    children.set(parent, [...(children.get(parent) ?? []), step]);
    if (parent.task.status === "optional" && step.task.status === "open") step.task.status = "optional";
    // A skipped child would hold its parent back for ever.
    if (step.task.status !== "optional") step.task.parent = parent.task.key;
  }
  return steps.filter((step) => {
    const own = children.get(step) ?? [];
    if (own.some(({ task }) => task.parent)) return false;
    if (own.length > 0 && step.task.status === "open" && !step.task.fields.description)
      step.task.status = "optional";
    return true;
  });
}

/** Kiro's `tasks.md`: one task after another, or wave after wave. Optional tasks are skipped, as Kiro skips them. */
export function readKiro(list: Checklist, file: string): ForeignBoard {
  const steps = stepsOf(list, read);
  const leaves = nest(steps);
  const waves = wavesOf(list);
  const waveOf = ({ task }: Step) => waves.get(task.key) ?? waves.get(task.parent ?? "");
  // A task in no wave, such as a checkpoint, follows all that stand above it.
  const ranks = new Map<Step, number>();
  let highest = -1;
  for (const step of leaves) {
    highest = Math.max(highest, waveOf(step) ?? -1);
    ranks.set(step, waveOf(step) ?? highest + 0.5);
  }
  keepOrder(
    leaves.toSorted((a, b) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0)),
    (a, b) => waves.has(a.task.key) && waves.get(a.task.key) === waves.get(b.task.key),
  );
  const optional = steps.flatMap(({ task }) => (task.status === "optional" ? task.key : []));
  if (optional.length > 0) {
    list.notes.push(
      `Optional tasks are imported as cancelled: ${clip(optional.join(", "), 200)}. \`muster update <id> --status pending\` brings one in.`,
    );
  }
  return specBoard("kiro", file, steps, list.notes);
}
