import { refuseMergeMarkers } from "../../parsing/source-text.ts";

export interface Item {
  line: number;
  /** What stands between the brackets. */
  mark: string;
  text: string;
  parent?: Item;
  /** Its indented lines that are not items. */
  body: string[];
  /** The headings that it stands under, outermost first. */
  headings: readonly string[];
}

export interface Checklist {
  items: Item[];
  /** Lines that belong to no item. */
  prose: { text: string; headings: readonly string[]; fenced: boolean }[];
  notes: string[];
}

const item = /^\s*(?:[-*+•]|\d+[.)])\s*\[\s*([^\s\]]?)\s*\](?![(:[])\s*(.*)$/u;

export const hasChecklist = (text: string): boolean => text.split(/\r\n?|\n/).some((line) => item.test(line));

const indentOf = (line: string) => (/^\s*/.exec(line)?.[0] ?? "").replaceAll("\t", "    ").length;

/** It goes by indentation, as people do: CommonMark would not nest an item that is indented less than its parent's text. */
export function parseChecklist(source: string, file: string): Checklist {
  refuseMergeMarkers(source, file);
  const list: Checklist = { items: [], prose: [], notes: [] };
  const above: { indent: number; item: Item }[] = [];
  let headings: readonly string[] = [];
  let fence: string | undefined;
  // A model may wrap the whole file in a fence.
  const unwrapped = source.replace(/^(\s*)(`{3,})(?:markdown|md)[ \t]*([\r\n].*)\2\s*$/s, "$1$3");
  const uncommented = unwrapped.replace(/^[ \t]*<!--[\s\S]*?-->/gm, (comment) =>
    comment.replace(/[^\r\n]/g, ""),
  );
  for (const [index, line] of uncommented.split(/\r\n?|\n/).entries()) {
    if (!line.trim()) continue;
    const indent = indentOf(line);
    const fenced = fence !== undefined;
    const [, mark, text = ""] = (!fenced && item.exec(line)) || [];
    const [, hashes, title = ""] = (!fenced && /^(#{1,6})\s+(.*)/.exec(line)) || [];
    if (hashes)
      headings = [...Array.from(hashes.slice(1), (_, level) => headings[level] ?? ""), title.trim()];
    const marker = /^\s*(`{3,}(?!.*`)|~{3,})/.exec(line)?.[1];
    if (!fenced) while ((above.at(-1)?.indent ?? -1) >= indent) above.pop();
    if (marker && (fence === undefined || marker.startsWith(fence))) fence = fenced ? undefined : marker;
    const parent = above.at(-1)?.item;
    if (mark === undefined) {
      if (parent) parent.body.push(line.trim());
      else list.prose.push({ text: line.trim(), headings, fenced });
    } else if (!text.trim()) list.notes.push(`Line ${index + 1} is an item with no text, and was left out.`);
    else {
      const found = { line: index + 1, mark, text: text.trim(), parent, body: [], headings };
      list.items.push(found);
      above.push({ indent, item: found });
    }
  }
  return list;
}
