import { join as joinPath } from "node:path";
import { globMatcher, invalid, oneLine, refused, shellQuote, writeDurably } from "@muster/host";
import type { CheckRecord } from "../../model/check-record.ts";
import { branchRef } from "../../store/layout.ts";
import { historyOf } from "../history.ts";
import type { SyncParts } from "../sync/rebuild.ts";
import { below, join, type Part, type Piece, partition, stack } from "./parts.ts";

export interface SplitBranch {
  branch: string;
  /** The branch that it is stacked on, or null if it starts from the run's base. */
  onto: string | null;
  commit: string;
  tasks: number[];
  verified: boolean;
  reportPath: string;
}

export interface Split {
  runId: string;
  base: string;
  /** In an order in which they can be merged. */
  branches: SplitBranch[];
  warnings: string[];
}

export interface Built {
  on: Part | undefined;
  start: string;
  tip: string;
  /** Each commit of the run's branch, with its copy. */
  copies: Map<string, string>;
  check?: CheckRecord;
}

type Outcome = { built: Map<Part, Built> } | { failed: Part; reason: string };

async function build(
  { run, verifier, landings: { repo } }: SyncParts,
  base: string,
  pieces: readonly Piece[],
  parts: readonly Part[],
  passed: Map<string, CheckRecord>,
): Promise<Outcome> {
  const built = new Map<Part, Built>();
  for (const part of parts) {
    const on = parts.findLast((other) => below(part).has(other));
    const start = (on && built.get(on)?.tip) ?? base;
    const copies = new Map<string, string>();
    let tip = start;
    for (const { commit, message, author } of part.pieces.flatMap((at) => pieces[at] ?? [])) {
      const replayed = await repo.replay(commit, tip, message, author);
      if (replayed.conflicts.length > 0)
        return { failed: part, reason: `it conflicts in ${replayed.conflicts.join(", ")}` };
      tip = replayed.commit;
      copies.set(commit, tip);
    }
    const { tree } = await repo.commits.read(tip);
    if (verifier.hasVerify && !passed.has(tree)) {
      await run.emit({ event: "split.verifying", message: part.name });
      const check = await verifier.verifyCommit(base, tip);
      if (check && !check.record.ok) return { failed: part, reason: check.reason };
      if (check) passed.set(tree, check.record);
    }
    built.set(part, { on, start, tip, copies, check: passed.get(tree) });
  }
  return { built };
}

/** A part that fails alone needs code that the graph does not show, so it gets more company until it passes. */
async function buildAll(
  services: SyncParts,
  base: string,
  pieces: readonly Piece[],
  first: Part[],
  warnings: string[],
) {
  const passed = new Map<string, CheckRecord>();
  for (let parts = stack(first); ; parts = stack(parts)) {
    const outcome = await build(services, base, pieces, parts, passed);
    if ("built" in outcome) return outcome.built;
    const { failed, reason } = outcome;
    const at = parts.indexOf(failed);
    const lacking = parts.slice(0, at).filter((part) => !below(failed).has(part));
    const neighbour = parts[at + 1] ?? parts[at - 1];
    if (!neighbour) throw refused(`The run's branch fails as a whole, so no branch was made: ${reason}.`);
    const remedy = lacking.length > 0 ? "stacked on the parts before it" : `joined with ${neighbour.name}`;
    warnings.push(`${failed.name} was ${remedy}, since otherwise ${reason}.`);
    for (const part of lacking) failed.needs.add(part);
    if (lacking.length === 0) parts = join(parts, failed, neighbour);
  }
}

/** Makes the branches. `report` gives the text of each one's report. */
export async function cutRun(
  services: SyncParts,
  globs: readonly string[],
  report: (name: string, branch: SplitBranch, built: Built) => string,
): Promise<Split> {
  const { run, landings } = services;
  const [{ runId }, { repo }, record] = [run, landings, run.record()];
  const { base } = record;
  const pieces: Piece[] = [];
  for (const landed of record.branchCreated ? await historyOf(run, repo, await landings.tip(), [base]) : []) {
    const changes = await repo.changes(pieces.at(-1)?.commit ?? base, landed.commit);
    pieces.push({ ...landed, files: changes.map(({ path }) => path) });
  }
  if (pieces.length === 0) throw refused(`Run ${runId} landed nothing, so there is nothing to split.`);
  const changed = pieces.flatMap(({ files }) => files);
  const idle = globs.filter((glob) => !changed.some(globMatcher([glob]))).map(oneLine);
  if (idle.length === globs.length) {
    throw invalid(
      `The run changed no file that matches ${idle.join(" or ")}. Give globs from the top of the repository, such as one for ${oneLine(changed[0] ?? "")}.`,
    );
  }
  const warnings = idle.map((glob) => `The run changed no file that matches ${glob}.`);
  if (record.status !== "completed")
    warnings.push(
      `The run ended as ${record.status}, so the branches hold only what landed. See \`muster status\`.`,
    );
  const tasks = new Map(run.tasks().map((task) => [task.id, task]));
  const branchOf = (part: Part) => `${record.branch}-${part.name}`;
  const requireFree = async (parts: Iterable<Part>) => {
    const taken: string[] = [];
    for (const branch of [...parts].map(branchOf)) {
      await repo.checkBranchName(branch);
      if (await repo.resolve(branchRef(branch))) taken.push(shellQuote(branch));
    }
    if (taken.length > 0)
      throw refused(
        `A split moves no branch that exists. Rename these, or delete them: git branch -D ${taken.join(" ")}`,
      );
  };
  const parts = stack(partition(pieces, tasks, globs));
  await requireFree(parts);
  const all = await buildAll(services, base, pieces, parts, warnings);
  await requireFree(all.keys());

  const branches = [...all].map(([part, built]) => {
    const made: SplitBranch = {
      branch: branchOf(part),
      onto: built.on ? branchOf(built.on) : null,
      commit: built.tip,
      tasks: part.pieces.flatMap((at) => pieces[at]?.tasks ?? []),
      verified: built.check !== undefined,
      reportPath: joinPath(run.folder, "split", `${part.name}.md`),
    };
    writeDurably(made.reportPath, report(part.name, made, built));
    return made;
  });
  const absent = "0".repeat(base.length);
  await repo.refs.update(
    branches.map(({ branch, commit }) => ({ ref: branchRef(branch), from: absent, to: commit })),
  );
  return { runId, base, branches, warnings };
}
