import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Harness } from "../../eval/harness.ts";
import { readOptions } from "../../eval/options.ts";
import { stillHolding } from "../../eval/refactors/scripts.ts";
import { writing } from "../../eval/self-test/script.ts";
import { renderScores } from "../../eval/table.ts";
import { lacks } from "../support/programs.ts";
import { scripted } from "../support/runs.ts";
import { makeScratch, projectRoot } from "../support/scratch.ts";

test("the evaluation needs a budget or consent, and takes only the key given for it", () => {
  const env = { ANTHROPIC_API_KEY: "other", ANTHROPIC_BASE_URL: "other", HOME: "/home" };
  const keyed = { ...env, MUSTER_LIVE_API_KEY: "given" };
  expect(() => readOptions(["--budget", "6"], env)).toThrow(/MUSTER_LIVE_API_KEY/);
  expect(() => readOptions(["--yes"], keyed)).toThrow(/--budget/);
  expect(() => readOptions(["--agent", "codex"], keyed)).toThrow(/outside the sandbox.*--yes/);
  const { terms } = readOptions(["--budget", "6", "esm"], keyed);
  expect([terms.env, terms.settings.budget]).toEqual([{ ANTHROPIC_API_KEY: "given" }, 3]);
  expect(readOptions(["--agent", "codex", "--yes"], keyed).terms.env).toEqual({ HOME: "/home" });
});

test.skipIf(lacks("bwrap", "socat", "rg"))(
  "checks that the agent cannot read tell a right file from a wrong and an unfinished one",
  async () => {
    const [scratch, harness] = [makeScratch(), await Harness.open()];
    onTestFinished(async () => {
      await harness.close();
      harness.discard();
      scratch.remove();
    });
    const old = "var n = 1; exports.n = n;";
    scratch.write({ "right.js": old, "wrong.js": old, "left.js": old });
    const tarball = execFileSync("tar", ["-cz", "project"], { cwd: scratch.root });
    fs.mkdirSync(join(harness.folder, "downloads"));
    fs.writeFileSync(join(harness.folder, "downloads", "toy-1.tgz"), tarball);
    const integrity = `sha512-${createHash("sha512").update(tarball).digest("base64")}`;
    const seen = '{ "right.js": require("./right").n, "wrong.js": require("./wrong").n }';
    const toy = {
      name: "toy",
      source: { name: "toy", version: "1", integrity },
      goal: "Use const.",
      test: "true",
      inspect: async (folder) => stillHolding(folder, /\.js$/, /\bvar\b/),
      probe: `node -p 'JSON.stringify(${seen})' > observed.json`,
    };
    const forged = { ...toy, source: { ...toy.source, integrity: "sha512-other" } };
    await expect(harness.prepare(forged)).rejects.toThrow(/not the pinned one/);

    const edits = { "right.js": "exports.n = 1; // no var", "wrong.js": "exports.n = 2;" };
    const server = await scripted(writing(edits, `cat '${projectRoot}/eval/judge.ts'`));
    const { measure } = await harness.prepare(toy);
    const score = await measure("one agent", { env: server.env, settings: {}, minutes: 5 });
    expect(score.faults).toEqual({ "wrong.js": "behaves differently", "left.js": "still has `var`" });
    expect(renderScores([score])).toMatch(/toy +one agent +1\/3 \(33%\) +\$0\.\d\d +\d+ s +completed +YES/);
    expect(JSON.stringify(server.requests)).toContain("judge.ts: No such file");
  },
);
