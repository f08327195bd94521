import { expect, test } from "vitest";
import { folder } from "../../../../../test/support/project.ts";
import { compareTests } from "./compare.ts";
import { readResults } from "./read-results.ts";

const sources = ["a.test.js", "tests/test_a.py", "tested/a.go", "tested/a_test.go", "bare/a.go"];
const passing = (suite, classname, name, more = "", body = "") =>
  `<testsuite name="${suite}"><testcase classname='${classname}' name='${name}' ${more}>${body}</testcase></testsuite>`;
const failing = (suite, classname, name, more = "") => passing(suite, classname, name, more, "<failure/>");

function vanished(before, after) {
  const project = folder();
  project.write({ "go.mod": "module x.io/m\n", ...Object.fromEntries(sources.map((name) => [name, ""])) });
  const [known, now] = [before, after].map((xml) => {
    project.write({ "r.xml": `<testsuites>${passing("x.io/m/tested/b", "", "TestB")}${xml}</testsuites>` });
    return readResults(project.dir, ["r.xml"]).tests;
  });
  return compareTests(known, now, { excused: () => false }).vanished;
}

const [GO, JS, FILE] = ["x.io/m/tested", "a.test.js", 'file="a.test.js"'];
const goTest = passing(GO, GO, "TestA");
const javaTest = passing("x.ATest", "x.ATest", "adds");

test.each([
  ["gotestsum", failing(GO, "", "TestMain"), goTest],
  ["go-junit-report", failing(GO, GO, "[build failed]"), goTest],
  ["go-junit-report's panic", failing(GO, GO, "Failure"), goTest],
  ["pytest", failing("pytest", "", "tests.test_a"), passing("pytest", "tests.test_a.TestB", "test_c")],
  ["vitest", failing(JS, JS, JS), passing(JS, JS, "adds")],
  ["jest", failing(JS, "Test suite failed to run", JS, FILE), passing("S", "S adds", "S adds", FILE)],
  ["mocha", failing("Mocha", "S", '"before all" hook for "adds"', FILE), passing("Mocha", "S", "adds", FILE)],
  ["node", failing("", "test", JS, FILE), passing("", "test", "adds", FILE)],
  ["JUnit 4", failing("x.ATest", "x.ATest", "initializationError"), javaTest],
  ["JUnit 5", failing("x.ATest", "x.ATest", ""), javaTest],
])(
  "%s's entry for tests that did not load goes when they pass, and not when they are deleted",
  (_, before, after) => {
    expect(vanished(before, after)).toEqual([]);
    expect(vanished(before, "")).toHaveLength(1);
  },
);

test("a Go package with no tests is fixed once it builds", () => {
  expect(vanished(failing("x.io/m/bare", "", "TestMain"), "")).toEqual([]);
});

test.each([
  ["the only test of its file", failing(JS, JS, "adds 1"), passing(JS, JS, "adds 1.5")],
  ["named as a Go panic is", failing(JS, JS, "Failure"), passing(JS, JS, "adds")],
  ["beside a failing TestMain", failing(GO, "", "TestMain") + failing(GO, GO, "TestAB"), goTest],
])("a real failing test vanishes though another takes its place: %s", (_, before, after) => {
  expect(vanished(before, after)).toEqual([expect.stringMatching(/ > (adds 1|Failure|TestAB)$/)]);
});
