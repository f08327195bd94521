import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { captured, repository, show } from "./captured.fixture.ts";
import { readFindings } from "./read-findings.ts";

function read(output: string, files: string[], command?: string): string[] {
  const where = { roots: ["/repo", "/real/my repo/"], files: new Set(files), command };
  const { findings, elsewhere } = readFindings(output, where);
  return [...findings.map(show), ...elsewhere.map((finding) => `ELSEWHERE ${show(finding)}`)];
}

describe("paths", () => {
  it.each([
    ["/repo/src/a.ts", "src/a.ts"],
    ["/real/my repo/src/a.ts", "src/a.ts"],
    ["./src/../src/a.ts", "src/a.ts"],
    ["file:///real/my%20repo/caf%C3%A9%20100%25.ts", "café 100%.ts"],
    ['"caf\\303\\251.ts"', "café.ts"],
    ["log:12: old.ts", "log:12: old.ts"],
    ["app/(shop)/[id] (1,2).tsx", "app/(shop)/[id] (1,2).tsx"],
    ["../shared/a.ts", "packages/shared/a.ts"],
    ["lint: src/a.ts", "src/a.ts"],
    ["[0] src/a.ts", "src/a.ts"],
  ])("takes %s for %s", (printed, path) => {
    expect(read(`${printed}:3:1: bad`, [path, "other.ts"])).toEqual([`${path}:3 bad`]);
  });

  it.each(["node_modules/x/a.ts", "/usr/lib/src/a.ts", "/repository/src/a.ts", "/repo/a.ts", "rc/a.ts"])(
    "reports %s as elsewhere",
    (printed) => {
      expect(read(`${printed}:3:1: bad`, ["src/a.ts"])).toEqual([`ELSEWHERE ${printed}:3 bad`]);
    },
  );

  const twins = ["web/src/a.ts", "api/src/a.ts"];
  const bad = "src/a.ts(3,1): bad";

  it("does not guess between two files", () => {
    expect(read(bad, twins)).toEqual(["ELSEWHERE src/a.ts:3 bad"]);
    expect(read(`> web@1.0.0 lint\n${bad}`, ["a/web/src/a.ts", "b/web/src/a.ts"])).toEqual([
      "ELSEWHERE src/a.ts:3 bad",
    ]);
  });

  it.each([
    `make[1]: Entering directory '/repo/web'\nmake[2]: Entering directory '/repo/api'\nmake[2]: Leaving directory '/repo/api'\n${bad}`,
    `> site@1.0.0 lint /repo/web\n${bad}`,
    `> site@1.0.0 lint\n${bad}\nnpm error path /repo/web`,
    `web lint$ tsc\napi lint$ tsc\nweb lint: ${bad}`,
    `site:lint: cache miss, executing 1\nsite:lint: ${bad}\nsite#lint:  ERROR  command (/repo/web) npm run lint exited (2)`,
  ])("follows the output's word on its folder, even past a file at the top: %j", (output) => {
    expect(read(output, [...twins, "src/a.ts"])).toEqual(["web/src/a.ts:3 bad"]);
  });

  it.each([
    `> @x/web@1.0.0 lint\n${bad}`,
    `@x/web:lint: cache miss, executing 1\n@x/web:lint: ${bad}`,
    `# example.com/web/src\n${bad}`,
  ])("takes the folder that is called like the package: %j", (output) => {
    expect(read(output, twins)).toEqual(["web/src/a.ts:3 bad"]);
  });

  it("follows a command's only cd", () => {
    expect(read(bad, [...twins, "src/a.ts"], "cd ./web && tsc")).toEqual(["web/src/a.ts:3 bad"]);
    expect(read(bad, twins, "cd web && cd ../api && tsc")).toEqual(["ELSEWHERE src/a.ts:3 bad"]);
  });

  it("reads a cargo workspace's paths from the workspace", () => {
    const output =
      "    Checking a v0.1.0 (/repo/new/a)\na/lib.rs:1:1: warning: bad\nwarning: `a` (lib) generated 1 warning";
    expect(read(output, ["old/a/lib.rs", "new/a/lib.rs"])).toEqual(["new/a/lib.rs:1 warning: bad"]);
  });

  it("does not take a generated file for its namesake in another folder", () => {
    const output = "make: Entering directory '/repo/c'\nconfig.h:1:1: error: bad";
    expect(read(output, ["docs/config.h"])).toEqual(["ELSEWHERE config.h:1 error: bad"]);
  });
});

describe("lines", () => {
  it.each([
    "    at run (/repo/a.js:3:1)",
    "    at /repo/a.js:3:1",
    "/repo/a.js:3",
    "a.js:3:1",
    "a.js:3:in `run'",
    "a.js:3: in test_it",
    "    a.js:3: a passing test's log",
    " ✓ a.js:3:1 > works",
    "ok 1 - a.js:3: works",
    "a.js:3:1: note: declared here",
    "  3 | a.js:3:1: error: quoted",
    "a.js:3:1: error: quoted\n^~~~",
    "12:30:45: started",
    "example.com:443: refused",
    "http://example.com/x.js:80:1: refused",
    "[INFO] a.js",
  ])("finds nothing in %j", (output) => {
    expect(read(output, ["a.js"])).toEqual([]);
  });

  it("keeps whatever grep quotes", () => {
    const output = "a.js:1:note: on line 2\na.js:2:    in x\na.js:3:\na.js:4:syntax error";
    expect(read(output, ["a.js"])).toEqual([
      "a.js:1 note: on line 2",
      "a.js:2 in x",
      "a.js:3 the command points here",
      "a.js:4 syntax error",
    ]);
  });

  it("takes listed files only when nothing is located", () => {
    const output =
      "./a.js\n[warn] b.js\nWould reformat: c.py\nDiff in /repo/d.rs:3:\na.js\nbuild\nuntracked.js\n";
    const files = ["a.js", "b.js", "c.py", "d.rs"];
    expect(read(output, [...files, "bin/build"])).toEqual(
      files.map((file) => `${file} the command lists this file`),
    );
    expect(read(`${output}b.js:1: bad`, files)).toEqual(["b.js:1 bad"]);
  });

  it("leaves the worktree and positions out of a message, and bounds it", () => {
    expect(read('a.ts:1:1: import("/repo/b") clashes with b.ts:4:2 on line 7', ["a.ts"])).toEqual([
      'a.ts:1 import("b") clashes with b.ts',
    ]);
    expect(read(`a.ts:1:1: ${"x".repeat(100_000)}`, ["a.ts"])).toEqual([`a.ts:1 ${"x".repeat(999)}…`]);
  });

  it("does not call a TS1xxx from the checker a syntax error", () => {
    expect(read("a.ts(1,1): error TS1192: No default export.", ["a.ts"])).toEqual([
      "a.ts:1 error TS1192: No default export.",
    ]);
  });

  it("joins rustc's label to a header that ends in spaces", () => {
    const output = "error[E1]: bad  \n --> a.rs:1:1\n  |\n1 | x\n  | ^ here";
    expect(read(output, ["a.rs"])).toEqual(["a.rs:1 error[E1]: bad: here"]);
  });

  it("joins an ESLint message of several lines", () => {
    const output =
      "/repo/a.js\n  1:1  error  First\n\nsecond  my/rule\n  2:1  error  Next  other\n\n✖ 2 problems";
    expect(read(output, ["a.js"])).toEqual([
      "a.js:1 error: First second [my/rule]",
      "a.js:2 error: Next [other]",
    ]);
  });
});

describe("SARIF", () => {
  const at = (artifactLocation: object, startLine?: number) => ({
    message: { text: "bad" },
    locations: [{ physicalLocation: { artifactLocation, region: { startLine } } }],
  });
  const log = {
    runs: [
      {
        tool: { driver: { rules: [{ id: "R1", messageStrings: { unused: { text: "{0} is unused" } } }] } },
        originalUriBaseIds: {
          TOP: { uri: "file:///repo/" },
          WEB: { uri: "web/", uriBaseId: "TOP" },
          LOOP: { uriBaseId: "LOOP" },
        },
        artifacts: [{ location: { uri: "a%20b.js", uriBaseId: "WEB" } }],
        results: [
          { ...at({ index: 0 }, 1), ruleIndex: 0, message: { id: "unused", arguments: ["x"] } },
          at({ uri: "a%20b.js", uriBaseId: "%SRCROOT%" }),
          at({ uri: "a%20b.js", uriBaseId: "LOOP" }, 2),
          { ...at({ index: 0 }, 3), suppressions: [{ status: "rejected" }] },
          { ...at({ index: 0 }, 4), suppressions: [{ kind: "inSource" }] },
          { ...at({ index: 0 }, 5), kind: "pass" },
          { ...at({ index: 0 }, 6), baselineState: "absent" },
          { locations: "malformed" },
          { message: { text: '} ] { " a b.js:9: no location' } },
        ],
      },
    ],
  };

  it.each([0, 2])(
    "follows bases and indexes, and skips what is not open, amid other text (indent %i)",
    (indent) => {
      const output = `{\n[1/2] a "quote\n{"level":"info"}\nreport: ${JSON.stringify(log, null, indent)} done\n{"level":"info"}\n]`;
      expect(read(output, ["a b.js", "web/a b.js"])).toEqual([
        "web/a b.js:1 R1: x is unused",
        "a b.js bad",
        "a b.js:2 bad",
        "web/a b.js:3 bad",
      ]);
    },
  );
});

describe("any output", () => {
  const word = fc.constantFrom("a", "naïve", "my file", "(old)", "[id]", "日本", "a:b", "50%", "x-1");
  const path = fc.array(word, { minLength: 1, maxLength: 3 }).map((words) => `src/${words.join("/")}.ts`);
  const forms: ((path: string, line: number, text: string) => string)[] = [
    (path, line, text) => `${path}(${line},2): ${text}`,
    (path, line, text) =>
      `\x1b[96m./${path}\x1b[0m:${line}:2 - ${text}\n\n${line} ${path}:9:9: error: no\n  ~~~\n`,
    (path, line, text) => `\x1b]8;;file:///x\x07/repo/${path}\x1b]8;;\x07:${line}: ${text}`,
    (path, line, text) => `file:///repo/${encodeURI(path)}:${line}:2: ${text}\n${path}:9:9: note: no`,
    (path, line, text) => `${text}\n --> ${path}:${line}:2\n  |\n9 | ${path}:9:9: error: no\n  | ^^\n`,
    (path, line, text) => `/repo/${path}\n  ${line}:2  ${text.replace(":", " ")}\n`,
  ];

  it("gives back the findings that were printed, in whatever mix of forms", () => {
    const printed = fc.record({
      path,
      line: fc.integer({ min: 1, max: 99_999 }),
      form: fc.constantFrom(...forms),
    });
    fc.assert(
      fc.property(fc.array(printed), fc.constantFrom("\n", "\r\n"), (all, newline) => {
        const output = all
          .map(({ path, line, form }, n) => form(path, line, `error: number ${n}`))
          .join("\n");
        const files = all.map(({ path }) => path);
        expect(read(output.replaceAll("\n", newline), files)).toEqual(
          all.map(({ path, line }, n) => `${path}:${line} error: number ${n}`),
        );
      }),
      { seed: 16, numRuns: 300 },
    );
  });

  it("gives only tracked paths and one-line messages when real output is cut and spliced", () => {
    const whole = ["biome-color", "cargo", "eslint", "eslint-json", "maven", "turbo"].map(captured).join("");
    const piece = fc
      .tuple(fc.nat(whole.length), fc.nat(2000))
      .map(([start, length]) => whole.slice(start, start + length));
    fc.assert(
      fc.property(fc.array(piece), (pieces) => {
        for (const { path, message } of readFindings(pieces.join(""), repository).findings) {
          expect(repository.files).toContain(path);
          expect(message).toMatch(/^\P{Cc}{1,1000}$/u);
        }
      }),
      { seed: 16, numRuns: 100 },
    );
  });
});
