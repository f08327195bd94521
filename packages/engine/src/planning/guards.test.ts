import { expect, test } from "vitest";
import { answerTask, approveRun, discardDraft } from "../api/control.ts";
import { withSession } from "../api/session.ts";
import { endingWithOpenTasks } from "../model/ending.ts";
import { scratchRun } from "../run.fixture.ts";
import { type Edit, openDraft, updateDraft } from "../store/drafts.ts";
import { readState } from "../store/read-state.ts";
import { readRun } from "../store/runs.ts";
import { applyEdit } from "./apply-edit.ts";
import { advanceDraft } from "./lead/advance-draft.ts";
import { previewDraft } from "./preview.ts";

const update = (id, rest): Edit => ({ kind: "update", author: "model", id, fields: {}, ...rest });
const cancel = (id) => update(id, { status: "cancelled" });
const advance = (run, approver = {}) =>
  withSession(run.project, { ...run, usesModels: true }, (lead) => advanceDraft(lead, approver));
const propose = ({ board, runId }, edits) =>
  board.transact((tx) => openDraft(tx, runId, { kind: "amendment", approved: false, edits }));

test("a repair cannot weaken a person's check through a parent or a fan-out child's files", async () => {
  const { board, runId } = await scratchRun([
    { forEach: { files: ["*"] } },
    { parent: 1, files: ["a", "b"], accept: ['lint "$@"'] },
    {},
  ]);
  const repair = (edit) => () => board.preview((tx) => applyEdit(tx, edit, { runId, kind: "repair" }));
  for (const edit of [cancel(1), update(2, { parent: 3 }), update(2, { fields: { files: ["a"] } })])
    expect(repair(edit)).toThrow(/The user wrote these checks of task #2/);
  expect(repair(update(2, { fields: { files: ["a", "b", "c"] } }))).not.toThrow();
});

/** A --yes run in which the lead has asked, been answered, and written `edits`. */
async function answered(edits) {
  const run = await scratchRun([{ accept: ["test -f a"] }], { yes: true, constraints: ["Keep it"] });
  const { board, runId } = run;
  await board.transact((tx) =>
    applyEdit(
      tx,
      { kind: "question", id: tx.reserveId(), text: "Tabs?", holds: [1] },
      { runId, kind: "repair" },
    ),
  );
  await answerTask(run.project, 2, "Spaces");
  await board.transact((tx) =>
    updateDraft(tx, runId, "1-amendment", (draft) => Object.assign(draft, { edits, stage: "ready" })),
  );
  return run;
}

test.each([
  [cancel(1), "your check of #1: test -f a"],
  [{ kind: "run", constraints: [] }, "the constraint: Keep it"],
  [{ kind: "run", goal: "Less" }, "the goal: The goal"],
])("an answer is no consent to %j, and still reaches the held task", async (edit, loss) => {
  const run = await answered([edit]);
  expect(await advance(run)).toMatchObject({
    pauseReason: "approval",
    reason: expect.stringContaining(loss),
  });
  await discardDraft(run.project, run.runId);
  expect(readState(run.board, run.runId, 1).notes).toEqual([
    { text: "Question: Tabs?\nThe user's answer: Spaces", binding: true },
  ]);
});

test("an answer that drops nothing is applied under --yes, and leaves no warning", async () => {
  const run = await answered([update(1, { fields: { description: "Use spaces" } })]);
  expect(await advance(run)).toBeUndefined();
  expect(run.board.get(1).description).toBe("Use spaces");
  expect(readRun(run.board, run.runId).warnings).toEqual(run.record.warnings);
});

test("a task left waiting for a cancelled one is a finding, and the ending gives the next step", async () => {
  const run = await scratchRun([{}, { blockedBy: [1] }]);
  const { board, repo, runId } = run;
  const preview = await previewDraft(board, repo, runId, await propose(run, [cancel(1)]));
  expect(preview.warnings).toEqual([expect.stringContaining("#2 waits for #1, which is cancelled")]);
  await approveRun(run.project, runId);
  expect(endingWithOpenTasks([1, 2].map((id) => board.get(id)))?.reason).toContain(
    "muster update 2 --remove-blocked-by 1",
  );
});

test("a task that lands between an amendment's preview and its approval stays as it landed", async () => {
  const run = await scratchRun([{}, {}]);
  const { board, runId } = run;
  await propose(
    run,
    [1, 2].map((id) => update(id, { fields: { description: "New" } })),
  );
  const shown = [];
  const approve = async ({ changes }) => {
    if (shown.push(changes.length) > 1) return true;
    await board.transact((tx) => tx.setStatus(1, "completed", { force: true, landed: true }));
    await expect(approveRun(run.project, runId)).rejects.toThrow(/moved past/);
    return true;
  };
  await advance(run, { approve });
  expect(shown).toEqual([2, 1]);
  expect([1, 2].map((id) => board.get(id).description)).toEqual(["", "New"]);
  expect(readRun(board, runId).warnings.at(-1).message).toMatch(/dropped: Task #1 is completed/);
});
