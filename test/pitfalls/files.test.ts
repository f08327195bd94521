// Globs, encodings, names and guidance, as real repositories have them.
import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { agentProject, report } from "../support/agent-project.ts";
import { call } from "../support/messages-server.ts";
import { repository } from "../support/project.ts";
import { planFile, taskFile } from "../support/runs.ts";

const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
const keyed = (tasks) => ({ goal: "Tidy", tasks: tasks.map((task, i) => ({ key: `t${i}`, ...task })) });
const run = (project, tasks, ...flags) =>
  project.muster("run", "--plan", planFile(project, keyed(tasks)), "--yes", "--branch", "result", ...flags);
const changed = (project) =>
  project.git("-c", "core.quotePath=true", "diff", "--name-status", "HEAD", "result").split("\n");

test("a glob that spells a real path protects it, and fans out over it", async () => {
  const project = repository({
    "muster.config.json": JSON.stringify({ protect: ["app/(auth)/**", "migrations/**"], attempts: 1 }),
    "app/(auth)/page.tsx": "",
    "app/[...slug]/page.tsx": "",
  });
  const { text } = await run(project, [
    { subject: "Log in", run: "echo x > 'app/(auth)/page.tsx'" },
    { subject: "Each", forEach: { files: "app/[...slug]/*.{ts,tsx}" }, run: 'echo x > "$1"' },
  ]);
  // Once at the start, and once among the result's warnings.
  expect(text.match(/glob \S+ matches no committed file/g)).toEqual(
    Array(2).fill("glob migrations/** matches no committed file"),
  );
  expect(text).toContain("protected and must stay as they were: app/(auth)/page.tsx");
  expect(changed(project)).toEqual(["M\tapp/[...slug]/page.tsx"]);
});

test("`matching` sees text as an editor does", async () => {
  const text = "using Old;\r\nclass A {}\r\n";
  const project = repository({
    ".gitattributes": "declared.cs working-tree-encoding=UTF-16\n",
    "declared.cs": utf16(text),
    "le.cs": utf16(text),
    "be.cs": Buffer.from(text, "utf16le").swap16(),
    "marked.cs": `\ufeff${text}`,
    "latin.cs": Buffer.from("// très\n", "latin1"),
    "other.cs": utf16("// using Old;\r\nclass B {}\r\n"),
  });
  const forEach = { files: "*.cs", matching: "^using Old;\\nclass|très$|^$\\n", batch: 9 };
  const { code, text: said } = await run(project, [{ subject: "Drop", forEach, run: 'rm "$@"' }]);
  expect(code, said).toBe(0);
  expect(changed(project)).toEqual(
    ["be", "declared", "latin", "le", "marked"].map((name) => `D\t${name}.cs`),
  );
});

test("a pattern that would never end fails its own task, and is named with the file", async () => {
  const files = { "a.js": `// ${"some words ".repeat(20)}\n` };
  const [project, twin] = [repository(files), repository(files)];
  const forEach = { files: "*.js", matching: "(\\w+\\s*)+\\.request\\(" };
  const tasks = [
    { subject: "Each", forEach, run: "true" },
    { subject: "Other", run: "touch b" },
  ];
  const [preview, result] = await Promise.all([run(twin, tasks, "--dry-run"), run(project, tasks)]);
  const named = `/${forEach.matching}/ takes too long on a.js`;
  expect([preview.code, preview.text]).toEqual([0, expect.stringContaining(named)]);
  expect([result.code, result.text]).toEqual([1, expect.stringContaining(named)]);
  expect([taskFile(project, 1).status, taskFile(project, 2).status]).toEqual(["failed", "completed"]);
});

// macOS refuses such names.
test.runIf(process.platform === "linux")(
  "commands and agents get the real file when its name is not UTF-8, also in the sandbox",
  async () => {
    const script = ({ turn }) =>
      [
        call("bash", { command: 'echo shell >> "$1"' }),
        call("edit_file", { path: "caf\\xE9.txt", old_string: "one", new_string: "très" }),
        report("Done.", { evidence: [{ file: "caf\\xE9.txt", line: 1, text: "très" }] }),
      ][turn];
    const forEach = { files: "*.txt" };
    const project = await agentProject(
      script,
      [
        { subject: "Command", forEach, run: 'echo command >> "$1"', accept: ['grep -q one "$@"'] },
        { subject: "Agent", forEach, blockedBy: ["t1"], accept: ['grep -q shell "$@"'] },
      ],
      { config: { sandbox: "auto" } },
    );
    writeFileSync(Buffer.from(join(project.dir, "caf\xe9.txt"), "latin1"), Buffer.from("one é\n", "latin1"));
    project.commit({});
    const { code, text } = await project.run();
    expect(code, text).toBe(0);
    expect(changed(project)).toEqual(['M\t"caf\\351.txt"']);
    const input = Buffer.from("result:caf\xe9.txt\n", "latin1");
    const blob = execFileSync("git", ["cat-file", "--batch="], { cwd: project.dir, env: project.env, input });
    expect(blob.toString("latin1").trim()).toBe("très é\ncommand\nshell");
  },
);

test("an agent gets the guidance that applies to its files, from the commit that it starts on", async () => {
  const bodies = new Map();
  const script = ({ taskId, body }) => {
    bodies.set(taskId, body);
    return report("Nothing to do.", { noChanges: true });
  };
  const files = {
    "AGENTS.md": "Top rule. See @docs/style.md, @secret.md and @../outside.md, not `@docs/quoted.md`.\n",
    ".claude/CLAUDE.md": utf16("Claude rule.\r\n"),
    "docs/style.md": "Style rule. @../AGENTS.md\n",
    "docs/quoted.md": "Quoted rule.\n",
    "docs/api.md": "Api rule.\n",
    "secret.md": "Secret rule.\n",
    "web/AGENTS.md": "Old web rule.\n",
    "web/a.js": "",
  };
  const project = await agentProject(
    script,
    [
      { subject: "Renew", run: "printf 'New %s rule.' web > web/AGENTS.md" },
      { subject: "Web", files: ["web/a.js"], blockedBy: ["t1"] },
      { subject: "Api", files: ["api/new/*.js"] },
    ],
    { files, config: { denyRead: ["secret.md"] } },
  );
  project.write({ "../outside.md": "Outside rule.\n" });
  mkdirSync(join(project.dir, "api"));
  symlinkSync("../docs/api.md", join(project.dir, "api/CLAUDE.md"));
  symlinkSync("AGENTS.md", join(project.dir, "CLAUDE.md"));
  project.commit({});
  const { code, text } = await project.run();
  expect(code, text).toBe(0);
  const rules = (id) => JSON.stringify(bodies.get(id)).match(/[A-Z][a-z]+( web)? rule(?=\.)/g);
  expect(rules(2)).toEqual(["Top rule", "Style rule", "Claude rule", "New web rule"]);
  expect(rules(3)).toEqual(["Top rule", "Style rule", "Claude rule", "Api rule"]);
  expect(bodies.get(2).system).toEqual(bodies.get(3).system);
  expect(JSON.stringify(bodies.get(3).system)).toContain("- web/AGENTS.md");
});
