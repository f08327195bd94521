import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { listFolder } from "@muster/host";
import { readText } from "../../parsing/document.ts";
import { refuseMergeMarkers } from "../../parsing/source-text.ts";
import { type ForeignBoard, type ForeignTask, uniqueKeys } from "../foreign.ts";
import { Entry } from "./entry.ts";

const frontMatter = /^(\s*---[ \t]*\n.*?\n)---[ \t]*(?:\n|$)/s;
/** `task-12 - Title.md`, with the project's own prefix. */
const fileName = /^[a-z][\w-]*-\d+(\.\d+)*( - .*|-.*)?\.md$/i;

const withLineFeeds = (text: string) => text.replace(/\r\n?/g, "\n");

export function isBacklogTask(text: string): boolean {
  const head = frontMatter.exec(withLineFeeds(text))?.[1] ?? "";
  return [/^id:\s*["']?[a-z][\w-]*-\d/im, /^title:/m, /^status:/m].every((field) => field.test(head));
}

/** The task files of a Backlog.md folder, given that folder, its `tasks` or the project's top. */
export function backlogFiles(path: string): string[] {
  const filesIn = (folder: string) =>
    existsSync(`${folder}/`)
      ? listFolder(folder)
          .filter((name) => fileName.test(name))
          .map((name) => join(folder, name))
      : [];
  const boards = ["backlog", ".backlog", "."].map((name) =>
    ["tasks", "completed"].flatMap((part) => filesIn(join(path, name, part))),
  );
  const files = [...boards, filesIn(path)].find((found) => found.length > 0) ?? [];
  return files.sort((a, b) => idIn(a).localeCompare(idIn(b), "en", { numeric: true }));
}

const idIn = (file: string) => basename(file, ".md").split(" ")[0] ?? "";

/** `task-4.01`, `BACK-4.1` and `4.1` are one id: references outlive a change of prefix or padding. */
const numberOf = (id: string) => id.replace(/^\D*/, "").replace(/\b0+(?=\d)/g, "");

/** Backlog.md's folder: one task a Markdown file, with its fields in front matter. */
export async function readBacklog(files: readonly string[]): Promise<ForeignBoard> {
  const { parseYaml } = await import("../../parsing/yaml-document.ts");
  const notes: string[] = [];
  const keyOf = uniqueKeys(notes);
  const tasks: ForeignTask[] = [];
  const keys = new Map<string, string[]>();
  for (const file of files) {
    const text = withLineFeeds(await readText(file, "task file"));
    refuseMergeMarkers(text, file);
    const [whole, head] = frontMatter.exec(text) ?? [];
    if (!whole || !head) {
      notes.push(`Left out, since it has no front matter: ${basename(file)}.`);
      continue;
    }
    // Backlog.md reads a bare @name, which YAML forbids.
    const quoted = head.replace(/^((?:assignee|reporter):|\s+-)(.*)/gm, (line, lead: string, rest: string) =>
      /^\s*[@[]/.test(rest) ? lead + rest.replace(/(?<=[\s,[])@[^\s,\]"']+/g, '"$&"') : line,
    );
    const entry = new Entry(file, parseYaml(quoted, file));
    entry.refuseSlips(["dependencies", "status", "parent_task_id"], "dependencies");
    const id = entry.required("id");
    const key = keyOf(id);
    for (const name of [id.toLowerCase(), numberOf(id)]) keys.set(name, [...(keys.get(name) ?? []), key]);
    const description = text
      .slice(whole.length)
      .replace(/^<!-- [A-Z_:]+:(BEGIN|END) -->\n?/gm, "")
      .trim();
    tasks.push({
      key,
      fields: { subject: entry.required("title"), description, priority: entry.priority(key, notes) },
      status: entry.text("status") ?? "",
      owner: entry.text("assignee")?.split("\n")[0]?.replace(/^@/, ""),
      waitsFor: entry.references("dependencies"),
      parent: entry.references("parent_task_id")[0],
      original: entry.raw,
    });
  }
  const resolve = (id: string) =>
    keys.get(id.toLowerCase()) ?? (/^(draft|doc)/i.test(id) ? undefined : keys.get(numberOf(id))) ?? [id];
  for (const task of tasks) {
    task.waitsFor = task.waitsFor.flatMap(resolve);
    task.parent &&= resolve(task.parent)[0];
  }
  return { format: "backlog", tasks, notes };
}
