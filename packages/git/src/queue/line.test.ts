import { expect, test } from "vitest";
import { Backlog } from "./backlog.ts";
import { Line } from "./line.ts";
import { commitOf, outcomeOf, settles } from "./steps.ts";

// A commit is its history as text, such as "/3/5/theirs/6".
const historyOf = (commit) => commit.split("/").slice(1);

function seeded(seed) {
  let state = seed * 2654435761;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

function must(holds, what) {
  if (!holds) throw new Error(what);
}

/** Drives a line as a lane does, while seeded events fall between any two of its moves. */
function simulate(seed, { jobs, isWild, seen = new Set() }) {
  const random = seeded(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const all = Array.from({ length: 2 + Math.floor(random() * 14) }, (_, n) => ({
    id: String(n),
    notBefore: 0,
    isBad: random() < 0.2,
    clashesWith: isWild && random() < 0.2 ? String(Math.floor(random() * n)) : undefined,
  }));
  const [coming, running, parked, voided] = [[...all], new Set(), new Set(), new Set()];
  const [fates, verdicts, taken] = [new Map(), [], new Set()];
  const line = new Line(jobs, (step) => voided.add(step));
  let tip = "";

  const settle = (entry, fate) => {
    must(line.remove(entry) && !fates.has(entry), `${entry.id} settles twice`);
    fates.set(entry, fate);
    seen.add(fate);
  };
  const start = (step) => {
    running.add(step);
    taken.add(step);
    must(running.size <= jobs, "too many checks run");
    if (line.aheadOf(step).length > 0) seen.add(`speculative ${step.kind}`);
  };
  const end = (step) => {
    running.delete(step);
    parked.delete(step);
    // As with affected tests, only its own changes can fail it.
    const isRed = step.links.some(({ entry }) => entry.isBad) || (isWild && random() < 0.15);
    const outcome = isWild && random() < 0.03 ? "broke" : isRed ? "failed" : "passed";
    if (!voided.has(step)) verdicts.push(`${outcome} ${step.from.tip}..${commitOf(step)}`);
    // A stopped check can end in any way.
    line.finish(step, { outcome: voided.has(step) ? pick(["passed", "failed", "broke"]) : outcome });
  };
  const happen = () => {
    const roll = random();
    if (isWild && roll < 0.03) tip += "/theirs";
    else if (isWild && roll < 0.09 && line.entries.size > 0) settle(pick([...line.entries]), "withdrawn");
    else if (isWild && roll < 0.16 && running.size > 0) {
      const step = pick([...running]);
      if (jobs === 1 || line.isFirst(step)) return;
      running.delete(step);
      parked.add(step);
      line.release(step);
    } else if (roll < 0.6 && coming.length > 0) line.add(coming.shift());
    else {
      const ready = [...running, ...[...parked].filter((step) => voided.has(step) || line.isFirst(step))];
      if (ready.length > 0) end(pick(ready));
    }
  };
  const stack = () => {
    const order = line.order(tip);
    if (!order) return;
    const [clashes, links] = [[], []];
    for (const entry of order.entries) {
      if (links.length >= order.from.batchLimit) break;
      const parent = links.at(-1)?.commit ?? order.from.tip;
      if (!historyOf(parent).includes(entry.clashesWith))
        links.push({ entry, parent, commit: `${parent}/${entry.id}` });
      else if (links.length === 0) clashes.push({ entry, verdict: { outcome: "failed" } });
    }
    while (random() < 0.3) happen();
    const step = line.stacked(order, { clashes, links });
    if (step) start(step);
  };
  const retire = (step) => {
    const [outcome, span] = [outcomeOf(step), `${step.from.tip}..${commitOf(step)}`];
    if (settles(step) && tip !== step.from.tip) {
      must(tip.endsWith("theirs"), "a verdict is for another tip than the ref's");
      return line.restart();
    }
    if (outcome === "passed") {
      must(verdicts.includes(`passed ${span}`), `${span} lands without having passed`);
      tip = commitOf(step);
    }
    for (const { entry } of line.retire(step)) {
      if (step.kind === "clash") must(historyOf(tip).includes(entry.clashesWith), "a clash with nothing");
      else must(verdicts.includes(`${outcome} ${span}`), "a verdict from nowhere");
      settle(entry, `${step.kind} ${outcome}`);
    }
  };

  for (let turn = 0; fates.size < all.length; turn++) {
    must(turn < 3000, "no progress");
    const move = line.next(0);
    if (move.kind === "check") start(move.step);
    else if (move.kind === "stack") stack();
    else if (move.kind === "retire") retire(move.step);
    else if (running.size < jobs) {
      const live = [...taken].filter((step) => !voided.has(step) && settles(step));
      const served = live.flatMap((step) => step.links.map((link) => link.entry));
      const isServed = (entry) => served.includes(entry) || entry.clashesWith !== undefined;
      must([...line.entries].every(isServed), "an entry waits though a job is free");
    }
    if (move.kind === "wait" || random() < 0.3) happen();
  }
  must(
    [...running, ...parked].every((step) => voided.has(step)),
    "a useless check was not stopped",
  );
  const landed = historyOf(tip).filter((id) => id !== "theirs");
  const passed = [...fates].flatMap(([{ id }, fate]) => (fate.endsWith("passed") ? id : []));
  must(String(landed) === String(passed), `the branch holds ${landed}, but ${passed} landed`);
  must(!all.some(({ id, isBad }) => isBad && landed.includes(id)), "a bad change landed");
  // Only a clash lets later entries go first.
  const inTurn = landed.filter((id) => all[id].clashesWith === undefined);
  must(
    inTurn.every((id, at) => at === 0 || Number(id) > Number(inTurn[at - 1])),
    `out of order: ${landed}`,
  );
  if (!isWild) must(landed.length === all.filter(({ isBad }) => !isBad).length, "a good change was refused");
}

test.each([1, 2, 3, 8])(
  "with %i jobs, only what passed lands, once and in order, whatever happens",
  (jobs) => {
    const seen = new Set();
    for (let seed = 1; seed <= 500; seed++)
      expect(() => simulate(seed, { jobs, isWild: seed % 4 > 0, seen }), `seed ${seed}`).not.toThrow();
    const fates = ["batch passed", "half passed", "recheck passed", "recheck failed", "clash failed"];
    expect([...seen]).toEqual(expect.arrayContaining([...fates, "batch broke", "withdrawn"]));
    expect([...seen].filter((what) => what.startsWith("speculative"))).toHaveLength(jobs > 1 ? 3 : 0);
  },
);

test("a patient entry waits until its time is up, or until one comes that is not patient", () => {
  const line = new Line(1, () => {});
  line.add({ notBefore: 1000 });
  line.add({ notBefore: 1400 });
  expect([line.next(400), line.next(1000)]).toEqual([{ kind: "wait", until: 1000 }, { kind: "stack" }]);
  line.add({ notBefore: 500 });
  expect(line.next(500)).toEqual({ kind: "stack" });
});

test("a backlog is told once, when the waits are long and a large share of the time", () => {
  const told = (waits) => {
    const backlog = new Backlog();
    return waits.map(([from, to]) => backlog.note(from * 1000, true) || backlog.note(to * 1000, false));
  };
  expect(
    told([
      [0, 6],
      [8, 14],
      [20, 60],
    ]),
  ).toEqual([false, true, false]);
  expect(
    told([
      [0, 6],
      [100, 106],
      [110, 140],
    ]),
  ).toEqual([false, false, true]);
});
