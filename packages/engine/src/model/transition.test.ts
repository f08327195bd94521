import fc from "fast-check";
import { expect, test } from "vitest";
import { taskStateSchema } from "./task-state.ts";
import { transition } from "./transition.ts";

const output = { status: "completed", summary: "Done" };
const workIn = (commit) => ({ commit, output, changed: [], checks: [], warnings: [] });
const agent = { resumable: true, fallback: false, attempts: 2, strongerLast: false, ref: "ref" };
const command = { ...agent, resumable: false };

const claim = (base = "tip") => ({ kind: "claimed", base });
const accept = (commit = "edits", notesHeard = undefined) => ({
  kind: "accepted",
  accepted: workIn(commit),
  notesHeard,
});
const submit = (commit = "theirs") => ({ kind: "submitted", submission: { token: "t", commit, output } });
const fail = (cause, terms = agent, commit = "edits") => ({
  kind: "setback",
  setback: { cause, reason: "why", detail: "", checks: [], commit },
  terms,
});
const checked = (submitted) => ({ kind: "accepted", accepted: { ...workIn("edits"), submitted } });
const refuse = (submitted) => ({ ...fail("check"), submitted });
const tell = (binding, recall = false) => ({ kind: "told", note: { text: "news", binding }, recall });
const land = (commit = "landed") => ({ kind: "landed", commit });
const ask = { kind: "asked", commit: "edits" };
const answer = { kind: "answered", note: { text: "yes", binding: true } };
const retry = { kind: "restarted", keepWork: true };
const forReview = (commit = "edits") => ({ ...accept(commit), review: { commands: "old" } });
const pass = (review = "approved") => ({ kind: "reviewed", review });
const veto = (terms = agent) => ({
  kind: "rejected",
  rejection: { ...terms, reason: "why", detail: "", rounds: 1 },
});
const remark = (text) => ({ kind: "remarked", remarks: [{ kind: "worker", text }] });
const dispute = [forReview(), veto(command)];
const conflicts = (count) => Array(count).fill(fail("conflict"));

const first = taskStateSchema.parse({});
const after = (outcomes, from = first) => outcomes.reduce(transition, from);
const feedback = "Your work has not landed: why";

test.each([
  [
    "a claim fixes a resumable round's base",
    [claim("one"), claim("two")],
    "working",
    { phase: { base: "one" } },
  ],
  ["accepted work waits to land", [claim(), accept()], "landing", { offered: "edits" }],
  ["a resume goes on landing", [accept(), claim()], "landing", { round: 1 }],
  ["a landing completes", [accept(), land()], "completed", { landed: ["landed"] }],
  [
    "a failed check keeps the conversation",
    [fail("check")],
    "working",
    { attempt: 2, conversation: 1, work: "edits", phase: { feedback } },
  ],
  [
    "a worker that gave up gets a new one",
    [fail("worker")],
    "working",
    { attempt: 2, conversation: 2, work: "edits" },
  ],
  [
    "so does a stronger last attempt",
    [fail("check", { ...agent, strongerLast: true })],
    "working",
    { conversation: 2 },
  ],
  [
    "a command starts again from nothing",
    [fail("check", command)],
    "working",
    { attempt: 2, work: undefined },
  ],
  [
    "a fallback uses no attempt",
    [fail("worker", { ...command, fallback: true })],
    "working",
    { attempt: 1, handedOver: true, work: "edits" },
  ],
  ["five conflicts are free", conflicts(5), "working", { attempt: 1, failures: [], round: 6 }],
  ["the sixth is not", conflicts(6), "working", { attempt: 2 }],
  [
    "the last attempt fails the task",
    [fail("check"), fail("check")],
    "failed",
    { failures: [{ ref: "ref" }, { attempt: 2 }] },
  ],
  [
    "a retry gives all attempts again",
    [fail("check"), fail("check"), retry],
    "working",
    { attempt: 1, work: "edits" },
  ],
  ["a retry keeps work that waited to land", [accept(), retry], "working", { work: "edits" }],
  [
    "a rewrite drops the edits",
    [fail("check"), { kind: "restarted", keepWork: false }],
    "working",
    { work: undefined },
  ],
  ["a question keeps the edits", [ask], "asking", { work: "edits", attempt: 1 }],
  ["an answer lets the work go on", [ask, answer], "working", { work: "edits", notes: [{ text: "yes" }] }],
  ["an unheard binding note sends work back", [tell(true), accept("edits", 0)], "working", { work: "edits" }],
  ["another note does not", [tell(false), accept("edits", 0)], "landing", {}],
  ["nor does any, for a worker that cannot be told", [tell(true), accept()], "landing", {}],
  [
    "a recall takes work out of the queue",
    [accept(), tell(true, true)],
    "working",
    { work: "edits", offered: "edits" },
  ],
  [
    "work to be reviewed is not offered to the queue",
    [forReview(), claim()],
    "reviewing",
    { offered: undefined },
  ],
  [
    "approved work is",
    [forReview(), pass()],
    "landing",
    { offered: "edits", phase: { accepted: { review: "approved" } } },
  ],
  [
    "a rejection uses no attempt",
    [forReview(), veto()],
    "working",
    { attempt: 1, conversation: 1, work: "edits", phase: { feedback } },
  ],
  [
    "one too many is for a person",
    [forReview(), veto(), forReview(), veto()],
    "disputed",
    { phase: { accepted: { commit: "edits" } } },
  ],
  [
    "a rejected command goes to its fallback",
    [forReview(), veto({ ...command, fallback: true })],
    "working",
    { handedOver: true, work: "edits" },
  ],
  [
    "work whose commands have changed is done again",
    [...dispute, { ...claim(), commands: "new" }],
    "working",
    { work: "edits" },
  ],
  ["a claim of disputed work is no approval", [...dispute, claim()], "reviewing", {}],
  ["nor is a late verdict", [...dispute, pass()], "disputed", {}],
  ["a person can waive the review", [...dispute, pass("waived")], "landing", {}],
  [
    "or answer, which an agent takes up",
    [...dispute, answer],
    "working",
    { handedOver: true, rejections: 0, work: "edits" },
  ],
  ["a recall takes work from the reviewer", [forReview(), tell(true, true)], "working", { work: "edits" }],
  ["a submitted commit is checked first", [submit()], "submitted", {}],
  [
    "and is then known as the claimer's",
    [submit(), submit("other"), checked("theirs")],
    "landing",
    { phase: { accepted: { submitted: "theirs" } } },
  ],
  [
    "a refusal of one commit leaves a newer one waiting",
    [submit(), submit("other"), refuse("theirs")],
    "submitted",
    {},
  ],
  [
    "a commit that lands as another arrives is the one that is known",
    [submit(), checked("theirs"), submit("other"), { ...checked("theirs"), ...land() }],
    "completed",
    { phase: { accepted: { submitted: "theirs" } } },
  ],
  ["the same commit again keeps its place", [submit(), checked("theirs"), submit()], "landing", {}],
  [
    "another commit is checked anew",
    [submit(), accept(), submit("other")],
    "submitted",
    { offered: "edits" },
  ],
  [
    "a rejected commit uses no attempt",
    [submit(), refuse("theirs")],
    "working",
    { attempt: 1, failures: [{}] },
  ],
  ["a claim after the claimer left starts a new round", [submit(), claim()], "working", { round: 2 }],
  ["a reopened task starts over", [accept(), land(), claim()], "working", { round: 2, landed: ["landed"] }],
  ["a sync outdates a command's result", [accept(), { kind: "outdated" }], "working", { work: undefined }],
  ["but not a person's", [submit(), accept(), { kind: "outdated" }], "landing", {}],
  [
    "inherited edits land first",
    [{ kind: "inherited", accepted: workIn("old"), handedOver: true, notes: [] }],
    "landing",
    { handedOver: true },
  ],
  [
    "a rewritten commit is known as landed",
    [accept(), land(), { kind: "moved", commit: "new" }],
    "completed",
    { landed: ["landed", "new"] },
  ],
  [
    "dropped work is not started from",
    [fail("check"), { kind: "workDropped" }],
    "working",
    { work: undefined },
  ],
])("%s", (_name, outcomes, phase, expected) => {
  const state = after(outcomes);
  expect(state.phase.name).toBe(phase);
  expect({ offered: undefined, ...state }).toMatchObject(expected);
});

const commit = fc.constantFrom("a", "b", "c");
const terms = fc.record({
  resumable: fc.boolean(),
  fallback: fc.boolean(),
  attempts: fc.integer({ min: 1, max: 3 }),
  strongerLast: fc.boolean(),
  ref: fc.constant("ref"),
});
const cause = fc.constantFrom("worker", "check", "conflict");
const outcome = fc.oneof(
  commit.map(claim),
  commit.map(submit),
  commit.map(land),
  commit.map(checked),
  commit.map(refuse),
  commit.map(forReview),
  commit.map(remark),
  terms.map(veto),
  fc.constantFrom(pass(), pass("waived")),
  commit.map((id) => ({ kind: "asked", commit: id })),
  commit.map((id) => ({ kind: "moved", commit: id })),
  commit.map((id) => ({ kind: "inherited", accepted: workIn(id), handedOver: false, notes: [] })),
  fc.tuple(commit, fc.constantFrom(undefined, 0, 1)).map((args) => accept(...args)),
  fc.tuple(cause, terms, commit).map((args) => fail(...args)),
  fc.tuple(fc.boolean(), fc.boolean()).map((args) => tell(...args)),
  fc.boolean().map((keepWork) => ({ kind: "restarted", keepWork })),
  fc.constantFrom(answer, { kind: "outdated" }, { kind: "workDropped" }),
);

/** Holds `rule` for every step of many sequences of outcomes. */
function atEveryStep(rule) {
  const walk = (outcomes) => {
    let before = first;
    for (const step of outcomes) {
      const next = transition(before, step);
      rule(before, step, next);
      before = next;
    }
  };
  fc.assert(fc.property(fc.array(outcome, { maxLength: 30, size: "max" }), walk), { seed: 14, numRuns: 300 });
}

test("a completed task lands again only if a person reopens it, and then with work that is checked anew", () => {
  atEveryStep((before, { kind }, next) => {
    if (before.phase.name !== "completed") return;
    expect(next.phase.name).not.toBe("landing");
    if (!["claimed", "submitted", "restarted"].includes(kind)) expect(next.phase.name).toBe("completed");
    expect(next.landed).toEqual([...new Set([...before.landed, ...next.landed])]);
  });
});

test("a round that ends hands its edits on, or names the ref that keeps them", () => {
  atEveryStep((before, step, next) => {
    if (next === before) return;
    const held = [next.work, next.phase.accepted?.commit];
    if (step.kind === "accepted") expect(held).toContain(step.accepted.commit);
    if (step.kind === "rejected" || step.kind === "reviewed")
      expect(held).toContain(before.phase.accepted.commit);
    if (step.kind === "asked") expect(held).toContain(step.commit);
    if (step.kind === "told" || (step.kind === "restarted" && step.keepWork))
      expect(held).toContain(before.phase.accepted?.commit ?? before.work);
    if (step.kind !== "setback" || next.phase.name === "submitted") return;
    if (step.terms.resumable && !before.phase.submission) expect(held).toContain(step.setback.commit);
    if (next.failures.length > before.failures.length) expect(next.failures.at(-1).ref).toBe("ref");
    // The next round has a ref of its own, so this one's is never overwritten.
    expect(next.round).toBeGreaterThan(before.round);
  });
});

test("from every state a claim leads to a landing, and every state survives the disk", () => {
  atEveryStep((_before, _step, state) => {
    const working = transition(state, claim());
    expect(["working", "reviewing", "landing"]).toContain(working.phase.name);
    expect(after([accept("edits", state.notes.length), pass()], working).phase.name).toBe("landing");
    expect(taskStateSchema.parse(JSON.parse(JSON.stringify(state)))).toEqual(state);
  });
});

test("work that awaits a review reaches the queue only by a verdict or a waiver, and no remark is lost", () => {
  atEveryStep((before, { kind }, next) => {
    if (["reviewing", "disputed"].includes(before.phase.name) && next.phase.name === "landing")
      expect(kind).toBe("reviewed");
    expect(next.remarks).toEqual(expect.arrayContaining(before.remarks));
  });
});

test("setbacks alone always end in failure", () => {
  const setbacks = fc.array(cause, { minLength: 8, maxLength: 8 });
  const ends = (causes) => after(causes.map((one) => fail(one))).phase.name === "failed";
  fc.assert(fc.property(setbacks, ends), { seed: 14 });
});
