import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ReportFiles } from "../../workspace/report-files.ts";
import { compareTests } from "./compare.ts";
import { judge } from "./judge.ts";
import { readResults } from "./read-results.ts";

function folderOf(files) {
  const root = mkdtempSync(join(tmpdir(), "muster-junit-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  return root;
}
const read = (xml, files = {}) => readResults(folderOf({ "r.xml": xml, ...files }), ["r.xml"]);
const suite = (...bodies) =>
  `<testsuite>${bodies.map((body) => `<testcase name="café">${body}</testcase>`).join("")}</testsuite>`;
const [PASS, FAIL, SKIP] = ["", "<failure/>", "<skipped/>"];
const terms = { excused: () => false };

test.each([
  ["a byte order mark and blank lines", `\ufeff\r\n<?xml version="1.0"?>\r\n${suite(FAIL)}`],
  ["UTF-16", Buffer.from(`\ufeff${suite(FAIL)}`, "utf16le")],
  ["Latin-1", Buffer.from(suite(FAIL), "latin1")],
  ["terminal colours", suite("<error>\x1b[31m&#27;&#x1B;&nbsp;</error>")],
  ["markup in its output", suite(`${FAIL}<system-out><![CDATA[<testcase name="x"/>]]></system-out>`)],
])("a report with %s is read", (_, xml) => {
  expect([...read(xml).tests]).toEqual([["café", { passed: 0, failed: 1, skipped: 0 }]]);
});

test.each(["", suite(PASS).slice(0, -5)])("a report that was cut short is damage: %j", (xml) => {
  expect(read(xml).damage).toContain("r.xml is not valid XML");
});

test("a Python class leads to its file", () => {
  const xml = '<testsuite name="pytest"><testcase classname="tests.test_a.TestB" name="test_c"/></testsuite>';
  expect([...read(xml, { "tests/test_a.py": "" }).tests.values()][0].file).toBe("tests/test_a.py");
});

test.each([
  [[FAIL, PASS], [], []],
  [[FAIL, FAIL], ["café"], []],
  [[FAIL], [], ["café"]],
  [[FAIL, SKIP], [], ["café"]],
])("of two tests with one name, one red, %j is counted", (after, broken, vanished) => {
  const compared = (given) => compareTests(read(suite(PASS, FAIL)).tests, read(suite(...after)).tests, given);
  expect(compared(terms)).toMatchObject({ broken, vanished });
  expect(compared({ excused: (id) => id === "café" })).toMatchObject({ broken: [], vanished: [] });
});

test.each([
  [{ exitCode: 1 }, FAIL, true],
  [{ exitCode: 1, timedOut: true }, FAIL, false],
  [{ exitCode: null }, FAIL, false],
  [{ exitCode: 139 }, FAIL, false],
  [{ exitCode: 1 }, PASS, false],
])("a command that ends with %j and reports %j passes: %s", ({ exitCode, timedOut }, body, ok) => {
  const { tests } = read(suite(PASS, FAIL));
  const check = { record: { ok: false, exitCode, command: "test" }, timedOut, reason: "", output: "" };
  const known = { tests, baseline: { tests, exitCode: 1, command: "test" } };
  expect(judge({ check, results: read(suite(PASS, body)) }, known, terms).check.record.ok).toBe(ok);
});

test("only what is written after the reports expire is fresh", async () => {
  const stale = suite(PASS);
  const root = folderOf({
    "kept.xml": stale,
    "again.xml": stale,
    "out/copied.xml": stale,
    "pom.xml": "<p/>",
  });
  const files = new ReportFiles(["**/*.xml"]);
  await files.expire(root, async () => ["kept.xml", "again.xml"]);
  expect(files.fresh(root)).toEqual([]);
  writeFileSync(join(root, "again.xml"), stale);
  expect(files.fresh(root)).toEqual(["again.xml"]);
});
