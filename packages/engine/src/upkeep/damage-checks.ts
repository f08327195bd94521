// What a kill, a bad disk or a move can leave behind.

import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { DamagedTranscript, fileTranscript } from "@muster/agent";
import { type Board, isOpen } from "@muster/board";
import { isForeign, listFolder, lockHolder, readIfPresent, shellQuote } from "@muster/host";
import { isFinished } from "../model/run.ts";
import { tasksOf } from "../model/tasks.ts";
import { conversationName, runLockPath, transcriptPath } from "../store/layout.ts";
import { readState } from "../store/read-state.ts";
import { describeForeignHolder, isBusy } from "../store/run-lock.ts";
import { damagedRuns, findLatestRunId, latestRun } from "../store/runs.ts";
import { type Check, fixable, note, type Observation, problem } from "./check.ts";
import { poolsOf } from "./pools.ts";
import { lastLandings, settleDeadRun } from "./recovery.ts";
import { setAside } from "./set-aside.ts";

const isLatestDamaged = (board: Board) => damagedRuns(board).includes(findLatestRunId(board) ?? "");

const holder: Check = {
  name: "lock",
  look({ board }) {
    const found = lockHolder(runLockPath(board));
    return found && isForeign(found) ? [note(describeForeignHolder(found))] : [];
  },
};

const records: Check = {
  name: "run",
  look({ board }) {
    const remedy = "Restore it, or set the run aside with `muster doctor --fix`. Its branch and edits stay.";
    return damagedRuns(board).map((id) => fixable(problem(`The run.json of ${id} is damaged.`, remedy)));
  },
  async fix(subject) {
    for (const runId of damagedRuns(subject.board)) await setAside(subject, runId);
  },
};

const landings: Check = {
  name: "landings",
  async look({ board, repo }) {
    if (!repo || isBusy(board) || isLatestDamaged(board)) return [];
    return [...((await lastLandings(board, repo))?.found ?? [])].map(([id, commit]) =>
      fixable(
        problem(`#${id} landed as ${commit.slice(0, 10)}, but the run was killed before it recorded that.`),
      ),
    );
  },
  fix: settleDeadRun,
};

const transcripts: Check = {
  name: "transcript",
  async look({ board }) {
    const run = isLatestDamaged(board) ? undefined : latestRun(board);
    if (!run || isFinished(run)) return [];
    const { runId } = run;
    const names = tasksOf(board.read().tasks.values(), runId)
      .filter(isOpen)
      .map(({ id }) => conversationName(id, readState(board, runId, id).conversation));
    const found: Observation[] = [];
    for (const name of ["lead", ...names]) {
      try {
        await fileTranscript(transcriptPath(board, runId, name)).load();
      } catch (error) {
        if (!(error instanceof DamagedTranscript)) throw error;
        const remedy =
          name === "lead" ? undefined : "Otherwise that attempt fails, and the next starts from its edits.";
        found.push(problem(error.message, remedy));
      }
    }
    return found;
  },
};

const leftover = (message: string, remove: string) =>
  note(message, `Copy what you need from it, then: ${remove}`);

/** A pool's folder is named after the project's path, so a move leaves its worktrees where no run looks. */
const strays: Check = {
  name: "worktrees",
  look({ repo }) {
    if (!repo) return [];
    const registry = join(repo.commonDir, "worktrees");
    return listFolder(registry)
      .filter((name) => /^muster-[0-9a-f]{8}-[0-9a-f]{8}$/.test(name))
      .flatMap((name): Observation[] => {
        const link = readIfPresent(join(registry, name, "gitdir"))?.trim();
        const owner = link && /^gitdir: (.*)$/m.exec(readIfPresent(link) ?? "")?.[1];
        if (!link || !owner || existsSync(owner)) return [];
        const path = dirname(link);
        const remove = `rm -rf ${shellQuote(path)} ${shellQuote(`${path}.state`)} && git worktree prune`;
        return [leftover(`${path} is from before the project moved, and may hold unsaved edits.`, remove)];
      });
  },
};

const unsaved: Check = {
  name: "worktrees",
  look: ({ repo, ...project }) =>
    (repo ? poolsOf(project, repo).work.listSetAside() : []).map((path) =>
      leftover(`${path} may hold edits that could not be saved.`, `rm -rf ${shellQuote(path)}`),
    ),
};

export const damageChecks = { holder, records, landings, transcripts, strays, unsaved };
