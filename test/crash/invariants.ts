import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { Board, findCycle } from "../../packages/board/src/index.ts";
import { readJournal } from "../../packages/board/src/storage/journal.ts";
import { BRANCH, FAILING_TASK, finalFiles, REJECTED_TASK } from "./scenario.ts";
import { checkoutOf, eventsOf, linesAt, runFolders, survivors } from "./witness.ts";

const repeated = (values) => values.filter((value, i) => values.indexOf(value) !== i);

/** Every transcript's whole lines, by file name. */
export function transcriptsOf(project) {
  const folders = runFolders(project).map((folder) => join(folder, "transcripts"));
  return new Map(
    folders
      .filter((folder) => existsSync(folder))
      .flatMap((folder) => readdirSync(folder).map((name) => [name, linesAt(folder, name)])),
  );
}

export const repliesIn = (lines = []) => lines.filter((line) => JSON.parse(line).kind === "reply").length;

/** Checks a project after each kill. It remembers what it saw, since nothing acknowledged may go back. */
export function watchInvariants(project) {
  const { git, root } = project;
  const board = new Board(join(project.dir, ".tasks"));
  const checkout = checkoutOf(project);
  const journalled = new Set();
  let before = { completed: [], commits: [], transcripts: new Map() };

  function afterKill() {
    // The board is read first, since a git that outlived the kill may yet move a ref.
    const { tasks, problems } = board.read();
    for (const line of readJournal(board.dir)?.events ?? []) journalled.add(line);
    assert.deepEqual(problems, [], "the board is whole");
    assert.equal(findCycle(tasks), undefined, "the graph has no cycle");
    const completed = [...tasks.values()].filter((task) => task.status === "completed");
    const isCompleted = (id) => tasks.get(id)?.status === "completed";
    assert.ok(before.completed.every(isCompleted), "a completed task stays completed");
    assert.ok(tasks.size === 0 || tasks.size >= 10, "the plan enters the board whole");
    for (const { id, status } of tasks.values()) {
      const { blockedBy, unblockedBy } = board.get(id);
      assert.ok(!blockedBy.some(isCompleted) && unblockedBy.every(isCompleted), `#${id}'s edges are in step`);
      assert.equal(board.claimOf(id) !== undefined, status === "in_progress", `#${id} is claimed as it says`);
      assert.ok(status === "pending" || blockedBy.length === 0, `#${id} started only when ready`);
      assert.notEqual(status, "failed", `#${id} has not failed`);
    }

    const branch = `--glob=refs/heads/[${BRANCH[0]}]${BRANCH.slice(1)}`;
    const log = git(
      "log",
      "--format=%H %T %(trailers:key=Muster-Task,valueonly,separator=%x20)",
      branch,
      "^main",
    );
    const rows = log ? log.split("\n").map((row) => row.trim().split(" ")) : [];
    const commits = rows.map(([commit]) => commit);
    const landedIds = rows.flatMap((row) => row.slice(2).map(Number));
    const grouped = git("rev-list", "--glob=refs/muster/*/group-*", "^main").split("\n");
    assert.deepEqual(repeated(landedIds), [], "each task lands once");
    assert.ok(
      before.commits.every((commit) => commits.includes(commit)),
      "the branch only grows",
    );
    assert.ok(!rows[0] || linesAt(root, "verified").includes(rows[0][1]), "the branch's tree passed verify");
    for (const { id, commit } of completed.filter((task) => task.commit)) {
      assert.ok(commits.includes(commit) || grouped.includes(commit), `completed #${id} has landed`);
    }

    const transcripts = transcriptsOf(project);
    for (const [name, lines] of before.transcripts) {
      assert.deepEqual(transcripts.get(name)?.slice(0, lines.length), lines, `${name} only grows`);
    }
    assert.deepEqual(repeated(linesAt(root, "calls")), [], "no tool call runs twice");
    assert.deepEqual(checkoutOf(project), checkout, "the user's checkout is untouched");
    before = { completed: completed.map(({ id }) => id), commits, transcripts };
    return { tasks, landedIds };
  }

  function atEnd() {
    const { tasks, landedIds } = afterKill();
    const paths = git("ls-tree", "-r", "--name-only", BRANCH).split("\n");
    const sorted = (path) => git("show", `${BRANCH}:${path}`).split("\n").sort().join("\n");
    assert.deepEqual(Object.fromEntries(paths.map((path) => [path, sorted(path)])), finalFiles);
    for (const { id, status, forEach, commit } of tasks.values()) {
      assert.equal(status, "completed");
      assert.ok(forEach || landedIds.includes(id), `#${id} has a commit on the branch`);
      assert.ok(!landedIds.includes(id) || commit, `#${id} knows its commit`);
    }
    const logged = new Set(linesAt(board.dir, "events.jsonl"));
    const lost = [...journalled].filter((line) => !logged.has(line));
    assert.deepEqual(lost, [], "a change that reached the journal is carried out");
    const events = eventsOf(project);
    const idsOf = (name) => events.filter(({ event }) => event === name).map(({ taskId }) => taskId);
    assert.deepEqual(idsOf("task.attempt_failed"), [FAILING_TASK], "no crash uses an attempt");
    assert.equal(idsOf("task.split").length, 1, "no crash repeats a split");
    assert.deepEqual(idsOf("review.rejected"), [REJECTED_TASK], "no crash loses or repeats a verdict");
    assert.deepEqual(repeated(idsOf("task.landed")), [], "each landing is logged once");
    assert.deepEqual(repeated(idsOf("task.completed")), [], "each completion is logged once");
    const owned = new Set();
    for (const { event, taskId } of events) {
      if (event === "task.claimed")
        assert.ok(!owned.has(taskId) && owned.add(taskId), `#${taskId} has one owner`);
      else if (event === "task.released") owned.delete(taskId);
    }
    assert.deepEqual(survivors(project), [], "no process outlives the run");
    git("fsck", "--no-dangling");
    return { conflicts: idsOf("task.conflict").length };
  }

  return { afterKill, atEnd };
}
