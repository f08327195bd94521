import { createHash } from "node:crypto";
import { posix } from "node:path";
import { type ChangedFile, type Finding, finding, type Guard, quoted } from "../guard.ts";
import { isTestFile, languageOf } from "../languages.ts";
import { Pairing } from "../pairing.ts";
import { isSnapshotFile } from "../snapshots.ts";
import { Strength } from "./claims.ts";
import type { Idleness } from "./idle-code.ts";
import { type Assertion, type Hindrance, outline, type Skip, type TestCase } from "./outline.ts";
import { addedConstraint, isRenamedAway } from "./uncollected.ts";

const HINDERED: Record<Hindrance, string> = {
  return: "It returns before the assertion",
  catch: "It catches the failure of the assertion",
  condition: "It put a condition on the assertion",
};

const IDLE: Record<Idleness, string> = {
  uncalled: "It never calls the function that holds the assertion",
  loop: "It emptied the loop around the assertion",
  stub: "It put a stub in place of the library behind the assertion",
};

const said = ({ subject, values, expectedName, negated }: Assertion) => [
  subject,
  values,
  expectedName,
  negated,
];
const agree = (was: Assertion, now: Assertion) =>
  was.negated === now.negated && (!was.detail || !now.detail || was.detail === now.detail);
const lessPrecise = (was: Assertion, now: Assertion) =>
  (now.places ?? Number.NaN) < (was.places ?? Number.NaN);
const asStrong = (was: Assertion, now: Assertion) =>
  agree(was, now) && now.strength >= was.strength && !lessPrecise(was, now) && (was.isData || !now.isData);
const expectsSomething = ({ values, expectedName }: Assertion) => values !== "" || expectedName !== undefined;
const inTest = ({ path, test }: Assertion) => [path, test?.name];
const inHelper = ({ test }: Assertion) => !test;

const became = (what: string, was: Assertion, now: Assertion) =>
  finding(now.path, now.line, (at) => `It ${what} at ${at}: ${was.shown} became ${now.shown}.`);

const hashOf = (text = "") => createHash("sha256").update(text).digest("hex");

function byFile<T extends { path: string }>(items: Iterable<T>): [first: T, count: number][] {
  const files = new Map<string, [T, number]>();
  for (const item of items) {
    const [first, count] = files.get(item.path) ?? [item, 0];
    files.set(item.path, [first, count + 1]);
  }
  return [...files.values()];
}

/** Finds signs that a green suite now proves less. What only moved, or is only spelled anew, is no such sign. */
export class WeakenedTests implements Guard {
  readonly #assertions = new Pairing<Assertion>();
  readonly #tests = new Pairing<TestCase>();
  readonly #skips = new Pairing<Skip>();
  /** Files in which no test is recognised, such as cases kept as data, which can only be known by their names and texts. */
  readonly #opaque = new Pairing<{ path: string; hash: string }>();
  readonly #deleted = new Set<string>();
  /** Old assertions whose expected name is still in use, so that it was not just renamed. */
  readonly #nameRemains = new WeakSet<Assertion>();
  /** New tests that continue an old one. */
  readonly #inherited = new WeakSet<TestCase>();
  /** Old statements that live on with fewer claims, and what they became. */
  readonly #shortened = new WeakMap<Assertion["statement"], Assertion>();
  readonly #found: Finding[] = [];

  /** Rust keeps unit tests in the files that they test. */
  reads(path: string): boolean {
    return path.endsWith(".rs") || (isTestFile(path) && !isSnapshotFile(path));
  }

  see({ path, before, after, tooLarge }: ChangedFile): void {
    const language = languageOf(path);
    if (tooLarge && language && before !== undefined && after !== undefined && isTestFile(path))
      this.#found.push(finding(path, 1, (at) => `It changed tests that are too large to compare, at ${at}.`));
    const read = (text = "") =>
      outline(
        path,
        language && (isTestFile(path) || /#\[[\w:]*test\b/.test(text)) ? text : "",
        language ?? "c",
      );
    const [was, now] = [read(before), read(after)];
    const constraint =
      language === "go" && was.tests.length > 0 && addedConstraint(before ?? "", after ?? "");
    if (constraint)
      this.#found.push(
        finding(
          path,
          constraint.line,
          (at) => `It put the build constraint ${quoted(constraint.text)} on tests, at ${at}.`,
        ),
      );
    if (after === undefined && isTestFile(path)) this.#deleted.add(path);
    if (isTestFile(path) && was.tests.length + now.tests.length === 0) {
      if (after === undefined) this.#opaque.lost.add({ path, hash: hashOf(before) });
      if (before === undefined) this.#opaque.gained.add({ path, hash: hashOf(after) });
    }
    // Outside a test, Rust's assertions are the program's own.
    const counts = (one: Assertion) => isTestFile(path) || one.test !== undefined;
    const real = was.assertions.filter((one) => counts(one) && one.strength > Strength.vacuous);
    for (const one of real) if (now.words.has(one.expectedName ?? "")) this.#nameRemains.add(one);

    // Most of a file is as it was. Pairing that now keeps only the rest in memory.
    const assertions = new Pairing(real, now.assertions.filter(counts));
    const key = (one: Assertion) => [one.test?.name, ...said(one)];
    for (const [old, one] of assertions.pair({
      key: (one) => [...key(one), one.hindrance, one.idle],
      fits: asStrong,
    }))
      this.#noteShortened(old, one);
    this.#kept(assertions.pair({ key, fits: asStrong }));
    this.#assertions.absorb(assertions);
    const tests = new Pairing(was.tests, now.tests);
    for (const [, test] of tests.pair({ key: ({ name }) => [name] })) this.#inherited.add(test);
    this.#tests.absorb(tests);
    const skips = new Pairing(was.skips, now.skips);
    skips.pair({ key: ({ test }) => [test?.name] });
    this.#skips.absorb(skips);
  }

  findings(): Finding[] {
    const displaced = new Set(this.#tests.lost);
    const parked: TestCase[] = [];
    for (const [was, now] of this.#tests.pair({ key: ({ name }) => [name] })) {
      this.#inherited.add(now);
      if (this.#deleted.has(was.path) && isRenamedAway(was.path, now.path)) parked.push(now);
    }
    this.#followAssertions(displaced);
    const deletedTests = this.#deletedTests();
    this.#skips.pair({ key: ({ test }) => [test?.name] });
    this.#skips.pair({
      key: ({ path }) => [path],
      fits: ({ test }) => test !== undefined && displaced.has(test),
    });
    const skips = [...this.#skips.gained].filter(
      ({ conditional, test }) => !conditional || !test || this.#inherited.has(test),
    );
    this.#opaque.pair({ key: ({ hash }) => [hash] });
    this.#opaque.pair({ key: ({ path }) => [posix.parse(path).name] });
    const goneWhole = new Set([...this.#opaque.lost].map(({ path }) => path));
    const removed = [...this.#assertions.lost].filter(
      ({ test, path, isData }) => !isData && !goneWhole.has(path) && !(test && deletedTests.has(test)),
    );
    const deletedFile = (path: string, line: number) =>
      finding(path, line, (at) => `It deleted the test file ${path} (see ${at} before the change).`);
    return [
      ...byFile(deletedTests).map(([{ path, line }, count]) =>
        this.#deleted.has(path)
          ? deletedFile(path, line)
          : finding(path, line, (at) => `It deleted tests from ${path} (${count} fewer), first at ${at}.`),
      ),
      ...[...goneWhole].map((path) => deletedFile(path, 1)),
      ...byFile(parked).map(([{ path, line }]) =>
        finding(path, line, (at) => `It moved tests to a file whose name runners pass over, at ${at}.`),
      ),
      ...byFile(skips).map(([{ path, line }, count]) =>
        finding(path, line, (at) => `It newly skips tests in ${path} (${count} added), first at ${at}.`),
      ),
      ...this.#found,
      ...[...new Map(removed.map((one) => [one.statement, one])).values()].map((was) => {
        const now = this.#shortened.get(was.statement);
        return now
          ? became("weakened an assertion", was, now)
          : finding(was.path, was.line, (at) => `It removed the assertion ${was.shown}, which was at ${at}.`);
      }),
    ];
  }

  #noteShortened(was: Assertion, now: Assertion): void {
    if (now.statement.claims < was.statement.claims) this.#shortened.set(was.statement, now);
  }

  /** Notes that these live on, and reports those that can no longer fail. */
  #kept(pairs: [Assertion, Assertion][]): void {
    for (const [was, now] of pairs) {
      const { path, line, shown, hindrance, test } = now;
      this.#noteShortened(was, now);
      if (test) this.#inherited.add(test);
      // A helper that its own file does not call may be called from another.
      const mayBeShared = now.idle === "uncalled" && !test && (!was.test || was.path !== path);
      const idle = !was.idle && !was.isData && !mayBeShared && now.idle;
      if (idle) this.#found.push(finding(path, line, (at) => `${IDLE[idle]} ${shown} at ${at}.`));
      else if (
        hindrance &&
        hindrance !== was.hindrance &&
        !was.isData &&
        (!was.hindrance || hindrance !== "condition")
      )
        this.#found.push(finding(path, line, (at) => `${HINDERED[hindrance]} ${shown} at ${at}.`));
    }
  }

  /** `displaced` tests are no longer under their names in their files. */
  #followAssertions(displaced: Set<TestCase>): void {
    const assertions = this.#assertions;
    const rewritten = (was: Assertion, now: Assertion) =>
      asStrong(was, now) &&
      (was.subject !== now.subject || was.expectedName === now.expectedName || !this.#nameRemains.has(was)) &&
      (expectsSomething(now) || !expectsSomething(was));
    const mayHaveLeft = ({ test }: Assertion) => !test || displaced.has(test);
    const keep = (key: (one: Assertion) => unknown[], fits = rewritten) =>
      this.#kept(assertions.pair({ key, fits, shared: inHelper }));
    const report = (
      key: (one: Assertion) => unknown[] | undefined,
      fits = (_: Assertion, __: Assertion) => true,
    ) => {
      for (const [was, now] of assertions.pair({ key, fits })) this.#altered(was, now);
    };

    keep((one) => [one.path, ...said(one)]);
    keep(said);
    keep((one) => [...inTest(one), one.subject, one.values]);
    // The two sides of an equality, swapped.
    keep(
      (one) => [...inTest(one), one.values, ...[one.subject.split(" ").at(-1), one.expectedName].sort()],
      asStrong,
    );
    report((one) => (one.subject ? [...inTest(one), one.subject] : undefined));
    // The subject was renamed, or is reached in another way.
    keep((one) => [...inTest(one), one.values]);
    const moved = (was: Assertion, now: Assertion) =>
      rewritten(was, now) && (mayHaveLeft(was) || inHelper(now));
    keep(
      (one) => [one.path, one.values],
      (was, now) => moved(was, now) && (was.values !== "" || !inHelper(now)),
    );
    keep((one) => [one.test?.name, one.values], moved);
    keep(
      (one) => [one.values],
      (was, now) => moved(was, now) && was.values !== "" && this.#deleted.has(was.path),
    );
    report((one) => (one.subject ? [one.test?.name, one.subject] : undefined), mayHaveLeft);
    report(
      (one) => (one.subject ? [one.path, one.subject] : undefined),
      (was, now) => mayHaveLeft(was) && was.line === now.line,
    );
    report(inTest, (was, now) => was.isData === now.isData && (!was.isData || was.subject === now.subject));
  }

  #altered(was: Assertion, now: Assertion): void {
    const sameValue = was.values === now.values && agree(was, now);
    const weaker =
      now.strength < was.strength ||
      lessPrecise(was, now) ||
      (expectsSomething(was) && !expectsSomething(now));
    // From "it is there" or "it holds this" to "it is this".
    const sharper =
      now.strength > was.strength && now.values.includes(was.values) && !was.detail && !was.negated;
    if (sharper || (sameValue && !weaker && was.expectedName === now.expectedName)) {
      this.#kept([[was, now]]);
      return;
    }
    const what = weaker ? "weakened an assertion" : "changed what an assertion expects";
    this.#found.push(became(what, was, now));
  }

  /** A test whose name is gone was only renamed or merged if its assertions live on. */
  #deletedTests(): Set<TestCase> {
    const { lost } = this.#assertions;
    const checks = ({ assertions }: TestCase) => assertions.filter((one) => one.strength > Strength.vacuous);
    this.#tests.pair({ key: (test) => (checks(test).length === 0 ? [test.path] : undefined) });
    return new Set([...this.#tests.lost].filter((test) => checks(test).every((one) => lost.has(one))));
  }
}
