import { chmodSync, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stage } from "./stage.ts";
import { checkoutOf, dirtyCheckout } from "./witness.ts";

test("a run from a subfolder of a dirty, shallow, hooked repository with no identity lands odd paths intact", async () => {
  const p = stage({ "README.md": "A project\n", "sub/old name.txt": "moved\n" });
  const tip = p.commit({ "second.txt": "2\n" });
  p.write({ ".git/shallow": `${tip}\n` });
  dirtyCheckout(p);
  for (const hook of ["pre-commit", "commit-msg", "post-checkout", "reference-transaction"]) {
    p.write({ [`.git/hooks/${hook}`]: `#!/bin/sh\ntouch '${p.root}/hooked'\nexit 1\n` });
    chmodSync(join(p.dir, ".git/hooks", hook), 0o755);
  }
  p.git("config", "commit.gpgSign", "true");
  mkdirSync(join(p.dir, ".tasks"));
  const before = checkoutOf(p);
  const run = `mv 'sub/old name.txt' "sub/it's é.txt"; printf '\\0\\377' > ./-dash; chmod +x ./-dash; mkdir -p .tasks; touch .tasks/task_9.json`;
  const result = await p.start(p.plan([{ subject: "Odd paths", run }]), { cwd: join(p.dir, "sub") }).done;

  expect(result).toMatchObject({ code: 0 });
  expect(result.json.warnings.join("\n")).toMatch(/uncommitted/i);
  expect(p.git("ls-tree", "-rz", "--format=%(objectmode) %(objectsize)", "result", "--", "-dash")).toBe(
    "100755 2\0",
  );
  expect(p.git("ls-tree", "-rz", "--name-only", "result")).toBe(
    "-dash\0README.md\0second.txt\0sub/it's é.txt\0",
  );
  expect(p.git("show", "result:README.md")).toBe("A project");
  expect(checkoutOf(p)).toEqual(before);
  expect(existsSync(join(p.root, "hooked"))).toBe(false);
});

test("whatever the user does to the run's branch, nothing is lost and the run says what to do", async () => {
  const p = stage();
  const tasks = [
    { key: "one", subject: "First", run: "touch one" },
    { key: "two", subject: "Second", blockedBy: ["one"], run: `touch two; ${p.hold("two")}` },
    { subject: "Third", blockedBy: ["two"], run: `touch three; ${p.hold("three")}` },
  ];
  const refusal = (text) => ({ code: 1, stderr: expect.stringContaining(text) });
  const run = p.start(p.plan(tasks, { attempts: 1 }));
  await p.reached("two");
  const first = p.git("rev-parse", "result");
  p.git("switch", "-q", "result");
  p.open("two");
  expect(await run.done).toMatchObject(refusal("is checked out at"));
  expect([p.git("rev-parse", "HEAD"), p.git("status", "--porcelain", "-uno")]).toEqual([first, ""]);

  p.write({ mine: "mine\n" });
  p.git("add", "mine");
  p.git("commit", "-qm", "Add mine");
  p.git("switch", "-q", "main");
  const second = p.start(["resume"]);
  await p.reached("three");
  const tip = p.git("rev-parse", "result");
  p.git("branch", "-D", "result");
  p.open("three");
  expect(await second.done).toMatchObject(refusal(`git branch result ${tip}`));

  const claims = p.events("task.claimed").length;
  p.git("branch", "result", first);
  expect(await p.muster("resume")).toMatchObject(refusal("was rewound"));
  expect(p.events("task.claimed")).toHaveLength(claims);
  p.git("branch", "-f", "result", tip);
  expect(await p.muster("resume")).toMatchObject({ code: 0 });
  expect(p.landed()).toEqual(["mine", "one", "three", "two"]);
});

test("a run is not complete while a completed task's commit is missing from its branch", async () => {
  const p = stage();
  const tasks = [
    { key: "one", subject: "First", run: "touch one" },
    { subject: "Changes nothing", blockedBy: ["one"], run: p.hold("two") },
  ];
  const run = p.start(p.plan(tasks));
  await p.reached("two");
  p.git("branch", "-f", "result", "main");
  p.open("two");
  expect(await run.done).toMatchObject({ code: 1, stderr: expect.stringContaining(p.task(1).commit) });
  p.git("branch", "-f", "result", p.task(1).commit);
  expect(await p.muster("resume")).toMatchObject({ code: 0 });
});
