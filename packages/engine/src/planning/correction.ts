// The task that corrects landed work: what it is told, and which files and checks it inherits.

import type { NewTask, Task } from "@muster/board";
import { clip, hasRawBytes, literalGlob, shellQuote, showRawBytes, withExactArguments } from "@muster/host";
import { paragraphs, section } from "../model/prose.ts";
import { ancestorsOf, type Tasks } from "../model/tasks.ts";
import { commandArguments } from "../workspace/job.ts";
import { inherited } from "./fan-out/expand.ts";

export interface Objection {
  objection: string;
  /** The task that holds the work now. */
  original: Task;
  /** The task as it was first written, if a sync has copied it since. */
  brief: Task;
  /** The completed tasks below it. */
  members: readonly Task[];
  tasks: Tasks;
  commits: readonly string[];
  diff: string;
}

const MOST_FILES = 100;
const MOST_COMMITS = 10;
const USES_ARGUMENTS = /\$\{?[@*#1-9]|\bfor +\w+ *(;|\n|do\b)/;
const CHANGED =
  "{ git diff -z --name-only --diff-filter=d HEAD; git ls-files -z --others --exclude-standard; }";

/** A fan-out's check takes its files as "$@", which only its children are given. */
function withFiles(command: string, files: readonly string[]): string {
  if (!USES_ARGUMENTS.test(command)) return command;
  // A list of thousands would fill the agent's brief, and the other files have passed already.
  if (files.length > MOST_FILES)
    return `${CHANGED} | xargs -0 -r "\${BASH:-sh}" -c ${shellQuote(command)} check`;
  const args = commandArguments(files);
  if (args.some(hasRawBytes)) return withExactArguments(command, args).command;
  return `set -- ${args.map(shellQuote).join(" ")}; ${command}`;
}

/** The files and checks of one task. Those of a fan-out stand for all its children's. */
function scopeOf(task: Task, { original, tasks, members }: Objection) {
  const forEach = task.forEach ?? tasks.get(task.parent ?? 0)?.forEach;
  // Where the fan-out is the original, the children of its copies count too.
  const children = task.forEach
    ? members.filter(({ parent }) => task === original || parent === task.id)
    : [task];
  const paths = forEach && [...new Set(children.flatMap(({ files }) => files))];
  const files =
    !forEach || !paths
      ? task.files
      : paths.length > MOST_FILES
        ? [forEach.files].flat()
        : paths.map(literalGlob);
  const checks = task.accept.map((command) => ({
    command: paths ? withFiles(command, paths) : command,
    byModel: task.modelCommands?.includes(command) ?? false,
  }));
  return { files, checks };
}

function describe({ objection, original, brief, members, commits, diff }: Objection): string {
  const shown = commits.slice(0, MOST_COMMITS).map((commit) => commit.slice(0, 12));
  const more = commits.length - shown.length;
  const pointer = `See all of it with \`git show ${shown.join(" ")}\`${more > 0 ? `, and ${more} more commits with \`git log\`` : ""}.`;
  const steps = original.forEach
    ? []
    : members.slice(0, 20).map(({ id, subject }) => `- #${id} ${clip(subject, 200)}`);
  return showRawBytes(
    paragraphs(
      `The user objects to the work of task #${original.id}, which has landed and is in your files. Change what the objection ` +
        "asks for, wherever that work has the same fault, and keep the rest. Where it contradicts the original task, the objection holds.",
      section("The objection", objection),
      section(
        "The original task",
        paragraphs(brief.subject, clip(brief.description, 12_000), steps.join("\n")),
      ),
      section("The command that it ran (do not run it again)", brief.run && clip(brief.run, 4000)),
      section(
        "What it changed",
        commits.length > 0
          ? paragraphs(`Later commits may have changed it since. ${pointer}`, diff.trimEnd())
          : "No file.",
      ),
    ),
  );
}

export function correctionOf(facts: Objection): NewTask {
  const { original, members, tasks } = facts;
  const owners = [original, ...members.filter(({ parent }) => !tasks.get(parent ?? 0)?.forEach)];
  const parents = new Set(members.map(({ parent }) => parent));
  const scopes = owners.map((task) => scopeOf(task, facts));
  const checks = scopes.flatMap((scope) => scope.checks);
  const commands = (some: typeof checks) => [...new Set(some.map(({ command }) => command))];
  const modelCommands = commands(checks.filter(({ byModel }) => byModel));
  // A member that named no files was free to change any.
  const unbounded =
    original.files.length === 0 &&
    owners.some(({ id, files, forEach }) => !forEach && files.length === 0 && !parents.has(id));
  return {
    subject: `Correct: ${clip(original.subject, 200)}`,
    description: describe(facts),
    files: unbounded ? [] : [...new Set(scopes.flatMap(({ files }) => files))],
    accept: commands(checks),
    modelCommands: modelCommands.length > 0 ? modelCommands : undefined,
    priority: original.priority,
  };
}

/** A correction may bring findings back, so the command of the fan-out that it touches has the last word. */
export function recheckOf({ objection, original, tasks }: Objection): NewTask | undefined {
  const fanOut = [original, ...ancestorsOf(tasks, original)].findLast(({ forEach }) => forEach?.from);
  if (!fanOut) return undefined;
  const description = paragraphs(
    fanOut.description,
    section("The user objected to an earlier fix", objection),
  );
  const { forEach, subject } = fanOut;
  return {
    ...inherited(fanOut),
    forEach,
    description,
    subject: `Check again: ${clip(subject, 200)}`,
    runId: undefined,
  };
}
