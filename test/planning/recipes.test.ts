import { cpSync, mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { done, scripted, write } from "../support/lead-project.ts";
import { folder, repository } from "../support/project.ts";
import { projectRoot } from "../support/scratch.ts";

const recipe = (name) => ["run", "--plan", join(projectRoot, "examples", `${name}.yaml`), "--json"];

test.each([
  ["api-rename", "src/account.js", "invoice.gross()"],
  ["commonjs-to-esm", "src/account.js", "export default Account"],
])("the recipe %s refactors tally with no model", async (name, path, text) => {
  const project = folder();
  cpSync(join(projectRoot, "examples", "tally"), project.dir, { recursive: true });
  project.init({ "muster.config.json": '{ "verify": "node --test", "jobs": 1, "sandbox": "off" }' });
  const env = { PATH: `${project.env.PATH}:${join(projectRoot, "node_modules", ".bin")}` };
  const run = await project.start([...recipe(name), "--yes"], { env }).done;

  expect(run.code, run.text).toBe(0);
  expect(project.git("show", `${run.json.branch}:${path}`)).toContain(text);
});

test("the recipe for strict TypeScript mends what the real compiler finds, and then sets the flag", async () => {
  const project = await scripted(
    {
      3: ["any", "number"].map((type) => [
        write("a.ts", `export const twice = (n: ${type}) => n * 2;\n`),
        done(),
      ]),
    },
    {
      files: {
        ".gitignore": "node_modules\n",
        "package.json": "{}",
        "tsconfig.json": '{\n  "compilerOptions": {\n    "strict": false\n  }\n}\n',
        "a.ts": "export const twice = (n) => n * 2;\n",
      },
    },
  );
  mkdirSync(join(project.dir, "node_modules", ".bin"), { recursive: true });
  const tsc = realpathSync(join(projectRoot, "node_modules", "typescript", "bin", "tsc"));
  symlinkSync(tsc, join(project.dir, "node_modules", ".bin", "tsc"));
  const run = await project.muster(...recipe("strict-typescript"), "--yes");

  expect(run.code, run.text).toBe(0);
  expect(project.heard[3]).toMatch(
    /a.ts:1: [^\\]*implicitly has an 'any' type.*suppression `: any` at a.ts:1/,
  );
  expect(project.git("show", `${run.json.branch}:tsconfig.json`)).toContain('"strict": true');
});

test("the recipe for Python's type hints is a valid plan", async () => {
  const run = await repository({ "a.py": "" }).muster(...recipe("python-type-hints"), "--dry-run");
  expect(run.json.tasks[0].forEach).toMatchObject({
    order: "imports",
    from: expect.stringContaining("mypy"),
  });
});
