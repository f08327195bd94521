import { plural } from "@muster/host";
import { refuseMergeMarkers } from "../source-text.ts";
import type { ForeignBoard, ForeignTask } from "./foreign.ts";

const item = /^\s*(?:[-*+•]|\d+[.)])\s*\[\s*([^\s\]]?)\s*\](?![(:[])\s*(.*)$/u;
const statusOfMark: Record<string, string> = {
  "": "open",
  x: "done",
  "✓": "done",
  "✔": "done",
  "-": "cancelled",
  "/": "started",
  ">": "started",
};

export const hasChecklist = (text: string): boolean => text.split(/\r\n?|\n/).some((line) => item.test(line));

const indentOf = (line: string) => (/^\s*/.exec(line)?.[0] ?? "").replaceAll("\t", "    ").length;

/**
 * A Markdown checklist. It goes by indentation, as people do: CommonMark would not nest an item that is
 * indented less than its parent's text.
 */
export function readChecklist(text: string, file: string): ForeignBoard {
  refuseMergeMarkers(text, file);
  const tasks: ForeignTask[] = [];
  const notes: string[] = [];
  const seen = new Map<string, number>();
  const above: { indent: number; task: ForeignTask }[] = [];
  let fence: string | undefined;
  let ignored = 0;
  const uncommented = text.replace(/^[ \t]*<!--[\s\S]*?-->/gm, (comment) => comment.replace(/[^\r\n]/g, ""));
  for (const [index, line] of uncommented.split(/\r\n?|\n/).entries()) {
    if (!line.trim()) continue;
    const indent = indentOf(line);
    const [, mark, subject = ""] = (fence === undefined && item.exec(line)) || [];
    const marker = /^\s*(`{3,}(?!.*`)|~{3,})/.exec(line)?.[1];
    if (fence === undefined) while ((above.at(-1)?.indent ?? -1) >= indent) above.pop();
    if (marker && (fence === undefined || marker.startsWith(fence)))
      fence = fence === undefined ? marker : undefined;
    const parent = above.at(-1)?.task;
    if (mark === undefined) {
      if (parent) parent.fields.description = `${parent.fields.description ?? ""}\n${line.trim()}`.trim();
      else ignored++;
    } else if (!subject.trim()) notes.push(`Line ${index + 1} is an item with no text, and was left out.`);
    else {
      // Items have no ids, so an item is known by its text and its place in the tree.
      const path = `${parent ? `${parent.key} > ` : ""}${subject.trim()}`;
      const count = (seen.get(path) ?? 0) + 1;
      seen.set(path, count);
      const status = statusOfMark[mark.toLowerCase()] ?? `[${mark}]`;
      const task = {
        key: count > 1 ? `${path} (${count})` : path,
        fields: { subject: subject.trim() },
        status,
        waitsFor: [],
        parent: parent?.key,
      };
      tasks.push(task);
      above.push({ indent, task });
    }
  }
  if (ignored > 0)
    notes.push(`Left out: ${plural(ignored, "line")} outside the checklist, such as headings.`);
  return { format: "markdown", tasks, notes };
}
