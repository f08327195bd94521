import type { ForeignBoard } from "../foreign.ts";
import { statusOfItem } from "./checklist.ts";
import type { Checklist, Item } from "./checklist-items.ts";
import { keepOrder, type Step, specBoard, stepsOf } from "./spec-steps.ts";

const ID = String.raw`T\d{3,}[a-zA-Z]?(?:\.\d+)?(?:-[A-Z]{2,})?\b`;
const RANGE = String.raw`(${ID})(?:\s*(?:[-–—]|\.\.+|to|through)\s*(${ID}))?`;
const start = new RegExp(String.raw`^(?:\[P\]\s*)?[*\[]*(${ID})[*\]:.]*\s*(?:[-–—:]\s)?(.*)`);
const waits = new RegExp(
  String.raw`(?<!not |n't )\b(?:[Dd]epend(?:s|ent|encies|ency)?(?: on)?|[Rr]equires|[Aa]fter|[Bb]locked by)[*:\s]+((?:${RANGE}(?:[\s,&+/]|and)*)+)`,
  "g",
);
const PARALLEL = /\s*\[P\]/;

export function isSpecKit({ items }: Checklist): boolean {
  const numbered = items.filter(({ text }) => start.test(text));
  const phased = numbered.some(({ headings }) => headings.some((title) => /\bphase\b/i.test(title)));
  // Ticket numbers such as T4711 have no leading zero.
  return (
    numbered.some(({ text }) => /\bT0\d\d/.test(text)) &&
    (phased || numbered.length * 2 >= items.filter((item) => !item.parent).length)
  );
}

function read(item: Item) {
  const [, id, rest = ""] = start.exec(item.text) ?? [];
  const status = item.mark === "P" ? "open" : statusOfItem(item);
  return id ? { id, subject: rest.replace(PARALLEL, "").trim() || id, status } : undefined;
}

/** The ids that a text names, with ranges such as `T004-T007` filled in from `keys`. */
function idsIn(text: string, keys: readonly string[]): string[] {
  const numberOf = (id: string) => Number.parseInt(id.slice(1), 10);
  return [...text.matchAll(new RegExp(RANGE, "g"))].flatMap(([, from = "", to]) =>
    to ? keys.filter((key) => numberOf(key) >= numberOf(from) && numberOf(key) <= numberOf(to)) : from,
  );
}

/** A line of the Dependencies section that says one plain thing: `T008 blocks T009, T015`. */
function edgesIn(
  line: string,
  keys: readonly string[],
): { waiters: string[]; blockers: string[] } | undefined {
  const [left = "", verb = "", right = "", ...more] = line.split(
    /\b(blocks?|before|depends? on|requires?|blocked by)\b/,
  );
  if (more.length > 0 || /\b(not|no|parallel|independent\w*)\b|n't|→|->|;|\.\s/i.test(line)) return undefined;
  const [first, second] = [idsIn(left, keys), idsIn(right, keys)];
  if (first.some((id) => second.includes(id))) return undefined;
  return /^(blocks?|before)$/.test(verb)
    ? { waiters: second, blockers: first }
    : { waiters: first, blockers: second };
}

const isParallel = ({ item }: Step) => item.mark === "P" || PARALLEL.test(item.text);

/** Spec Kit's `tasks.md`: in order, except that neighbours marked `[P]` under one heading go together. */
export function readSpecKit(list: Checklist, file: string): ForeignBoard {
  const steps = stepsOf(list, read);
  const keys = steps.map(({ task }) => task.key);
  for (const { item, task } of steps) {
    for (const [, named = ""] of [item.text, ...item.body].join(" ").matchAll(waits))
      task.waitsFor.push(...idsIn(named, keys));
    const section = item.headings.slice(1).filter(Boolean).join(" > ");
    task.fields.description = [task.fields.description, section && `Section: ${section}`]
      .filter(Boolean)
      .join("\n\n");
  }
  for (const { text, headings, fenced } of list.prose) {
    const edges = !fenced && headings.some((title) => /dependenc/i.test(title)) && edgesIn(text, keys);
    if (!edges) continue;
    for (const { task } of steps) if (edges.waiters.includes(task.key)) task.waitsFor.push(...edges.blockers);
  }
  keepOrder(steps, (a, b) => isParallel(a) && isParallel(b) && a.item.headings === b.item.headings);
  return specBoard("spec-kit", file, steps, list.notes);
}
