import { plural } from "@muster/host";
import type { ForeignBoard } from "../foreign.ts";
import type { Checklist, Item } from "./checklist-items.ts";

const statusOfMark: Record<string, string> = {
  "": "open",
  x: "done",
  "✓": "done",
  "✔": "done",
  "-": "cancelled",
  "/": "started",
  ">": "started",
};

export const statusOfItem = ({ mark }: Item): string => statusOfMark[mark.toLowerCase()] ?? `[${mark}]`;

/** Items have no ids, so an item is known by its text and its place in the tree. */
export function plainKeys(items: readonly Item[]): Map<Item | undefined, string> {
  const keys = new Map<Item | undefined, string>();
  const seen = new Map<string, number>();
  for (const item of items) {
    const path = item.parent ? `${keys.get(item.parent)} > ${item.text}` : item.text;
    const count = (seen.get(path) ?? 0) + 1;
    seen.set(path, count);
    keys.set(item, count > 1 ? `${path} (${count})` : path);
  }
  return keys;
}

/** A Markdown checklist that follows no tool's conventions. */
export function readChecklist({ items, prose, notes }: Checklist): ForeignBoard {
  const keys = plainKeys(items);
  const tasks = items.map((item) => ({
    key: keys.get(item) ?? item.text,
    fields: { subject: item.text, description: item.body.join("\n") || undefined },
    status: statusOfItem(item),
    waitsFor: [],
    parent: keys.get(item.parent),
  }));
  if (prose.length > 0)
    notes.push(`Left out: ${plural(prose.length, "line")} outside the checklist, such as headings.`);
  return { format: "markdown", tasks, notes };
}
