// Works out a sync in git's objects alone. No ref and no task changes here.

import { isOpen, type Task } from "@muster/board";
import type { Repository } from "@muster/git";
import { clip, oneLine, refused } from "@muster/host";
import type { Verifier } from "../../checks/verifier.ts";
import { settingsOf } from "../../model/run.ts";
import { acceptedOf } from "../../model/task-state.ts";
import { isGroup, type Tasks } from "../../model/tasks.ts";
import { warning } from "../../model/warnings.ts";
import { batchesOf } from "../../planning/fan-out/batches.ts";
import { coveredOrWarn } from "../../planning/fan-out/select.ts";
import { groupRef, runRefs } from "../../store/layout.ts";
import type { RunStore } from "../../store/run-store.ts";
import { readRun } from "../../store/runs.ts";
import { type Dropped, type Move, readSync, type SyncRequest } from "../../store/sync-state.ts";
import { excludedPaths } from "../../workspace/project.ts";
import { groupsAbove } from "../groups.ts";
import { dependentsFinder, historyOf, type Landed } from "../history.ts";
import type { Landings } from "../landings.ts";

export interface SyncParts {
  run: RunStore;
  landings: Landings;
  verifier: Verifier;
  signal: AbortSignal;
}

interface Link {
  old: Landed;
  commit: string;
}

class Rebuild {
  readonly rewritten: Move["rewritten"] = {};
  readonly dropped = new Map<string, Dropped>();
  /** Completed tasks whose work will be missing, or will lack what it builds on. */
  stale = new Set<number>();
  readonly #parts: SyncParts;
  readonly #onto: string;
  readonly #withDependents: ReturnType<typeof dependentsFinder>;

  constructor(parts: SyncParts, tasks: Tasks, onto: string) {
    this.#parts = parts;
    this.#onto = onto;
    this.#withDependents = dependentsFinder(tasks);
  }

  /** Replays what applies cleanly and lacks no dependency. */
  async stack(history: readonly Landed[], start: string): Promise<Link[]> {
    const { repo } = this.#parts.landings;
    const chain: Link[] = [];
    for (const old of history) {
      this.#parts.signal.throwIfAborted();
      if (this.dropped.has(old.commit)) continue;
      if (old.merged && (await repo.isAncestor(old.merged, start))) continue;
      const { commit, conflicts, empty } = await repo.replay(
        old.commit,
        chain.at(-1)?.commit ?? start,
        old.message,
        old.author,
      );
      if (empty) this.rewritten[old.commit] = null;
      else if (old.tasks.some((id) => this.stale.has(id)))
        this.#drop(old, "it builds on work that must land again");
      else if (conflicts.length > 0)
        this.#drop(old, `it conflicts with the new base in ${clip(conflicts.join(", "), 500)}`);
      else {
        this.rewritten[old.commit] = commit;
        chain.push({ old, commit });
      }
    }
    return chain;
  }

  /** Like `stack` on the new base, but also leaves out each commit that turns `verify` red. Returns the tip. */
  async verifiedStack(history: readonly Landed[]): Promise<string> {
    let good = this.#onto;
    for (let rest = history; ; ) {
      const chain = await this.stack(rest, good);
      const last = chain.at(-1);
      if (!last) return good;
      let culprit: Link = last;
      // A second try, so that a flaky test does not cost a task.
      let failure = (await this.#failure(culprit)) && (await this.#failure(culprit));
      if (!failure) return culprit.commit;
      for (let suspects = chain.slice(0, -1); suspects.length > 0; ) {
        const middle = suspects.length >> 1;
        const link: Link = suspects[middle] ?? culprit;
        const found = await this.#failure(link);
        if (found) [culprit, failure] = [link, found];
        else good = link.commit;
        suspects = found ? suspects.slice(0, middle) : suspects.slice(middle + 1);
      }
      this.#drop(culprit.old, `on the new base, ${failure}`);
      rest = rest.slice(rest.indexOf(culprit.old) + 1);
    }
  }

  async #failure({ old, commit }: Link): Promise<string | undefined> {
    const { run, verifier } = this.#parts;
    if (verifier.hasVerify) await run.emit({ event: "sync.verifying", message: `up to ${subjectOf(old)}` });
    const check = await verifier.verifyCommit(this.#onto, commit);
    return check && !check.record.ok ? check.reason : undefined;
  }

  #drop(old: Landed, reason: string): void {
    delete this.rewritten[old.commit];
    this.dropped.set(old.commit, { commit: old.commit, subject: subjectOf(old), tasks: old.tasks, reason });
    if (old.tasks.some((id) => !this.stale.has(id)))
      this.stale = this.#withDependents([...this.stale, ...old.tasks]);
  }
}

const subjectOf = ({ message }: Landed) => clip(oneLine(message.split("\n")[0] ?? ""), 200);

/** A person's commit is in no graph, so it keeps its place among the dropped commits that change its files. */
async function orderByFiles(
  repo: Repository,
  history: readonly Landed[],
  dropped: ReadonlyMap<string, Dropped>,
): Promise<void> {
  const line = history.flatMap(({ commit }) => dropped.get(commit) ?? []);
  const isPersons = ({ tasks }: Dropped) => tasks.length === 0;
  if (!line.some(isPersons)) return;
  const changers = new Map<string, Dropped[]>();
  for (const one of line) {
    const paths = (await repo.changes(`${one.commit}^`, one.commit)).map(({ path }) => path);
    const earlier = new Set(paths.flatMap((path) => changers.get(path) ?? []));
    one.after = [...earlier]
      .filter((other) => isPersons(one) || isPersons(other))
      .map(({ commit }) => commit);
    for (const path of paths) changers.set(path, [...(changers.get(path) ?? []), one]);
  }
}

/** For each fan-out that has expanded, the files that the new base gives it. */
async function newFilesOf(
  { run: { board, runId, warn, record }, landings: { repo } }: SyncParts,
  tasks: Tasks,
  stale: ReadonlySet<number>,
  commits: { base: string; onto: string; oldTip: string; newTip: string },
): Promise<Move["newFiles"]> {
  const { originals } = readSync(board, runId);
  const lineOf = (id: number) => originals[id] ?? id;
  const all = [...tasks.values()];
  // Of a fan-out and its copies, the newest is the one to continue.
  const newest = new Map(all.filter((task) => task.expanded).map((task) => [lineOf(task.id), task]));
  const changed = new Set((await repo.changes(commits.base, commits.onto)).map(({ path }) => path));
  const found: Move["newFiles"] = [];
  for (const [line, task] of newest) {
    const { id, forEach, status } = task;
    if (!forEach || status === "cancelled") continue;
    if (forEach.from) {
      // Only its command can tell. An open one will run that anyway, and one inside another is covered by that.
      if (status === "completed" && changed.size > 0 && !tasks.get(task.parent ?? 0)?.forEach?.from)
        found.push({ fanOut: id, batches: [] });
      continue;
    }
    const missed = (text: string) =>
      warn(warning("sync", `#${id}: new files were not looked for. ${text}`, id));
    const covered = async (commit: string) =>
      new Set(await coveredOrWarn(missed, repo, commit, forEach, excludedPaths(board, repo)));
    const children = all.filter(({ parent }) => parent !== undefined && lineOf(parent) === line);
    const filesOf = (some: Task[]) => new Set(some.flatMap((child) => child.files));
    const known = filesOf(children);
    const upcoming = filesOf(children.filter((child) => child.status !== "completed" || stale.has(child.id)));
    const before = await covered(commits.oldTip);
    // A file that was done comes back only if the new base made it match again.
    const files = [...(await covered(commits.newTip))].filter(
      (path) => changed.has(path) && !upcoming.has(path) && !(known.has(path) && before.has(path)),
    );
    if (files.length > 0)
      found.push({ fanOut: id, batches: batchesOf(task, files, settingsOf(record()).jobs) });
  }
  return found;
}

/** Rebuilds the branch and the open groups on the new base, and says what must land again. */
export async function planMove(parts: SyncParts, request: SyncRequest): Promise<Move> {
  const { run, landings, verifier } = parts;
  const { board, runId } = run;
  const { repo, branchRef } = landings;
  const { onto } = request;
  const { base, branchCreated, mends } = readRun(board, runId);
  const state = readSync(board, runId);
  const sharedBase = await repo.mergeBase(state.sharedBase ?? base, onto);
  if (!sharedBase)
    throw refused(
      `${request.ref} shares no history with the run's base. Fetch more history, or name another ref.`,
    );
  const oldTip = branchCreated ? await landings.queue.check(branchRef) : base;
  await verifier.requireGreenBase(onto, { mends });

  const tasks = new Map(run.tasks().map((task) => [task.id, task]));
  const rebuild = new Rebuild(parts, tasks, onto);
  // Those that are not replayed are in the new base, as after a merge of part of the run.
  for (const { commit } of await historyOf(run, repo, oldTip, [base])) rebuild.rewritten[commit] = null;
  // A task's commit is part of the base if it was made there by hand, and must then come along.
  const leftBehind = new Set((await repo.git(["rev-list", base, `^${onto}`, "--"])).split("\n"));
  const carriesBase = [...tasks.values()].some(({ commit }) => commit && leftBehind.has(commit));
  const history = await historyOf(run, repo, oldTip, carriesBase ? [onto] : [base, onto]);
  const newTip = await rebuild.verifiedStack(history);
  const keep = `${runRefs(runId)}before-sync-${state.count + 1}`;
  const refs = branchCreated ? [{ ref: branchRef, from: oldTip, to: newTip, keep }] : [];

  const above = (task: Task) => groupsAbove(tasks, task);
  const groups = [...tasks.values()].filter((task) => isGroup(task) && isOpen(task));
  for (const group of groups.sort((a, b) => above(a).length - above(b).length)) {
    const ref = groupRef(runId, group.id);
    const from = await repo.resolve(ref);
    if (!from) continue;
    const outerRef = groupRef(runId, above(group)[0]?.id ?? 0);
    const outer = refs.find((moved) => moved.ref === outerRef) ?? { from: oldTip, to: newTip };
    const own = (await historyOf(run, repo, from, [outer.from, oldTip])).filter(({ merged }) => !merged);
    const chain = await rebuild.stack(own, outer.to);
    refs.push({ ref, from, to: chain.at(-1)?.commit ?? outer.to, keep: `${keep}-group-${group.id}` });
  }

  await orderByFiles(repo, history, rebuild.dropped);

  const edits: Move["edits"] = {};
  for (const { commit, tasks: ids } of rebuild.dropped.values()) {
    const [first, ...members] = ids;
    if (first !== undefined) edits[first] = commit;
    for (const id of members) {
      // A member of a group shares its parent's commit, so its own edits are needed.
      const own = acceptedOf(run.state(id))?.commit;
      if (own && (await repo.resolve(own))) edits[id] = own;
    }
  }
  const newFiles = await newFilesOf(parts, tasks, rebuild.stale, { base, onto, oldTip, newTip });
  const { rewritten, dropped } = rebuild;
  return { request, refs, rewritten, dropped: [...dropped.values()], edits, newFiles, sharedBase };
}
