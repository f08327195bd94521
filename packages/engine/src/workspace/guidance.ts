// What a repository tells agents, in AGENTS.md and CLAUDE.md files, as one commit has it.

import { posix } from "node:path";
import type { Repository } from "@muster/git";
import { clip, globBase, globMatcher, isExclusion, literalGlob, showRawBytes } from "@muster/host";
import { bullets, paragraphs } from "../model/prose.ts";
import type { Settings } from "../model/settings.ts";
import { hiddenInProject } from "./environment.ts";

const NAMES = ["AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md"];
const RUN_CHARACTERS = 40_000;
const TASK_CHARACTERS = 20_000;
const MOST_FILES = 60;
const DEEPEST_IMPORT = 5;
const MOST_LINKS = 10;

export interface Guidance {
  /** The top folder's, and where there is more. It is the same for every task, so that it stays cached. */
  forRun: string;
  /** That of the folders in which `globs` name files. */
  forFiles(globs: readonly string[]): Promise<string>;
}

type TreeEntry = { id: string; link: boolean };

/** The `@path` mentions outside code. A sentence's last mark is no part of a name. */
function importsOf(text: string): string[] {
  const prose = text.replace(/^ *(```|~~~)[\s\S]*?^ *\1|`[^`\n]*`/gm, "");
  const mentions = prose.matchAll(/(?<![^\s(*])@((?:\\ |\S){1,300})/g);
  return [...mentions].map(([, path = ""]) => path.replace(/(#.*|[.,;:!?)*]+)$/, "").replaceAll("\\ ", " "));
}

const namesOf = (paths: readonly string[]) =>
  bullets(paths.length > MOST_FILES ? [...paths.slice(0, MOST_FILES), "and more"] : paths);

async function load(repo: Repository, commit: string, hidden: readonly string[]): Promise<Guidance> {
  const tree = await repo.listEntries(commit);
  const isHidden = globMatcher(hidden.map(literalGlob));
  const texts = new Map<string, Promise<string>>();
  const textOf = ({ id }: TreeEntry) => {
    const text = texts.get(id) ?? repo.readBlob(id);
    texts.set(id, text);
    return text;
  };

  /** The file that `path` leads to. Only the commit is looked at, so nothing outside it can be reached. */
  async function follow(path: string, links = 0): Promise<(TreeEntry & { path: string }) | undefined> {
    if (isHidden(path) || links > MOST_LINKS) return undefined;
    const names = path.split("/");
    for (let end = 1; end <= names.length; end++) {
      const entry = tree.get(names.slice(0, end).join("/"));
      if (!entry) continue;
      if (!entry.link) return end === names.length ? { ...entry, path } : undefined;
      const target = await textOf(entry);
      if (posix.isAbsolute(target)) return undefined;
      return follow(posix.join(...names.slice(0, end - 1), target, ...names.slice(end)), links + 1);
    }
    return undefined;
  }

  /** The folders' files, each followed by what it imports. What is in `seen` is not said again. */
  async function gather(folders: readonly string[], seen: Set<string>, limit: number): Promise<string> {
    const [parts, left]: [string[], string[]] = [[], []];
    let room = limit;
    const add = async (path: string, depth: number): Promise<void> => {
      const file = await follow(path);
      if (!file || seen.has(`${posix.dirname(file.path)}/${file.id}`)) return;
      seen.add(`${posix.dirname(file.path)}/${file.id}`);
      if (room <= 0 || parts.length === MOST_FILES) return void left.push(path);
      const text = (await textOf(file)).trim();
      if (text === "" || text.includes("\0")) return;
      parts.push(`### ${path}\n${clip(text, room)}`);
      if (text.length > room) left.push(path);
      room -= text.length;
      for (const name of depth < DEEPEST_IMPORT ? importsOf(text.slice(0, limit)) : [])
        if (!posix.isAbsolute(name)) await add(posix.join(posix.dirname(file.path), name), depth + 1);
    };
    for (const folder of folders) for (const name of NAMES) await add(folder + name, 0);
    return paragraphs(
      ...parts,
      left.length > 0 && `These did not fit. Read them yourself:\n${namesOf(left)}`,
    );
  }

  const own = /(?<=^|\/)(\.claude(\/CLAUDE\.md)?|AGENTS\.md|CLAUDE\.md)$/;
  const nested = [...tree.keys()].filter(
    (path) => own.test(path) && path.replace(own, "") && !isHidden(path),
  );
  const folders = [...new Set(nested.map((path) => path.replace(own, "")))].sort(
    (a, b) => a.length - b.length,
  );
  const inRun = new Set<string>();
  return {
    forRun: showRawBytes(
      paragraphs(
        await gather([""], inRun, RUN_CHARACTERS),
        nested.length > 0 &&
          `These folders have guidance of their own. Before you work in one, read it, unless your task quotes it:\n${namesOf(nested)}`,
      ),
    ),
    async forFiles(globs) {
      if (folders.length === 0 || globs.length === 0) return "";
      // A glob's base stands for the files that the task has yet to create.
      const bases = globs.filter((glob) => !isExclusion(glob)).map((glob) => `${globBase(glob)}/`);
      const paths = [...bases, ...[...tree.keys()].filter(globMatcher(globs))];
      const reached = folders.filter((folder) => paths.some((path) => path.startsWith(folder)));
      return gather(reached, new Set(inRun), TASK_CHARACTERS);
    },
  };
}

/** Tasks that start together start from one commit. */
const latest = new WeakMap<Repository, { commit: string; guidance: Guidance }>();

export async function readGuidance(repo: Repository, commit: string, settings: Settings): Promise<Guidance> {
  const known = latest.get(repo);
  if (known?.commit === commit) return known.guidance;
  const guidance = await load(repo, commit, hiddenInProject(settings, repo.root));
  latest.set(repo, { commit, guidance });
  return guidance;
}
