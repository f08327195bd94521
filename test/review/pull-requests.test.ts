import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repository } from "../support/project.ts";
import { planFile } from "../support/runs.ts";

/** A project with a bare remote, and a way to paste Muster's lines into a shell whose `gh` only notes its arguments. */
function published(files) {
  const project = repository({ ...files, ".gitignore": ".tasks\n" });
  const [bare, bin] = [join(project.root, "remote.git"), join(project.root, "bin")];
  project.git("init", "-q", "--bare", bare);
  project.git("remote", "add", "team", bare);
  project.git("push", "-q", "-u", "team", "main:trunk");
  project.write({ "../bin/gh": "#!/bin/sh\nprintf '%s\\n' \"$@\"\necho\n" });
  chmodSync(join(bin, "gh"), 0o755);
  const paste = (output: string) => {
    const script = output.match(/^ +(git push|gh pr) .*/gm)?.join("\n") ?? "";
    const env = { ...project.env, PATH: `${bin}:${project.env.PATH}` };
    const text = execFileSync("sh", ["-ec", script], {
      cwd: project.dir,
      env,
      encoding: "utf8",
      stdio: "pipe",
    });
    return [...text.matchAll(/^pr\ncreate\n([\s\S]*?)\n\n/gm)].map(([, args = ""]) =>
      Object.fromEntries([...args.matchAll(/^--(.*)\n(.*)/gm)].map(([, flag, value]) => [flag, value])),
    );
  };
  const pushed = () => project.git("-C", bare, "for-each-ref", "--format=%(refname:short)").split("\n");
  return { ...project, paste, pushed };
}

test("the lines that end a run push its branch and open its pull request", async () => {
  const project = published({ a: "" });
  const goal = 'Don\'t run $(touch pwned) or `x`!\n"Really"';
  const plan = planFile(project, { goal, tasks: [{ subject: "Add b", run: "touch b" }] });
  const { stdout } = await project.muster("run", "--plan", plan, "--yes", "--branch", "a$b");
  expect(stdout).toContain("git merge 'a$b'");
  expect(project.pushed()).toEqual(["trunk"]);
  const [request] = project.paste(stdout);
  expect(request).toMatchObject({ base: "trunk", head: "a$b", title: goal.replace("\n", " ") });
  expect(readFileSync(request?.["body-file"], "utf8")).toContain("1 file in 1 commit");
  expect(project.pushed()).toEqual(["a$b", "trunk"]);

  project.git("switch", "-q", "--detach");
  expect((await project.muster("run", "--plan", plan, "--yes")).stdout).toMatch(/gh pr create --base trunk /);
  project.git("remote", "remove", "team");
  expect((await project.muster("status")).stdout).toMatch(
    /git remote add origin <url>\n +git push -u origin /,
  );
});

test("a codemod's commit is cut by owners, and the branches together are the run's branch", async () => {
  const owners = "/api/ @acme/api\n/lib/ @acme/lib\n/web/ @acme/web @ann\n*.[ch] @bad\n";
  const sources = {
    "api/x": "old\n",
    "lib/x": "old\n",
    "web/x": "old\n",
    "web/gone": "moved\n",
    top: "old\n",
  };
  const project = published({ ...sources, ".github/CODEOWNERS": owners, CODEOWNERS: "* @ignored\n" });
  const run =
    "for f in */x top; do echo new > $f; done; chmod +x web/x; mv web/gone moved; echo '* @new' > .github/CODEOWNERS";
  const verify = "grep -q old api/x || grep -q new lib/x";
  await project.muster(
    "run",
    "--plan",
    planFile(project, { verify, tasks: [{ subject: "Rename", run }] }),
    "--yes",
    "--branch",
    "r",
  );
  expect((await project.muster("split")).code).toBe(2);

  const { json } = await project.muster("split", "--owners", "--json");
  const filesOf = ({ branch, onto }) =>
    project.git("diff", "--name-only", "--no-renames", onto ?? "main", branch).split("\n");
  expect(
    json.branches.map((made) => [made.branch, made.owners, made.standsAlone, made.verified, filesOf(made)]),
  ).toEqual([
    ["r-unowned", [], true, true, [".github/CODEOWNERS", "moved", "top"]],
    ["r-acme-lib", ["@acme/lib"], true, true, ["lib/x"]],
    ["r-acme-web-ann", ["@acme/web", "@ann"], true, true, ["web/gone", "web/x"]],
    ["r-acme-api", ["@acme/api"], false, true, ["api/x"]],
  ]);
  expect(json.warnings).toEqual([
    expect.stringContaining(".github/CODEOWNERS:4 is skipped"),
    expect.stringContaining("acme-api needs acme-lib"),
  ]);
  const requests = project.paste(
    json.branches.map(({ publish }) => ` ${publish.push}\n ${publish.pullRequest}`).join("\n"),
  );
  expect(requests.map(({ base }) => base)).toEqual(["trunk", "trunk", "trunk", "r-acme-lib"]);
  expect(readFileSync(requests[3]?.["body-file"], "utf8")).toContain("1 file in 1 commit");
  expect(project.pushed()).toHaveLength(5);
  for (const { branch } of json.branches) project.git("merge", "-q", "--no-edit", branch);
  expect(project.git("rev-parse", "main^{tree}")).toBe(project.git("rev-parse", "r^{tree}"));
});

test("owners' pieces that pass only together are joined, and the others still stand alone", async () => {
  const project = repository({
    "a/x": "old\n",
    "b/x": "old\n",
    "c/x": "old\n",
    "docs/CODEOWNERS": "a @a\nb @b\nc @c\n",
  });
  const tasks = [{ subject: "Rename", run: "for f in */x; do echo new > $f; done" }];
  await project.muster(
    "run",
    "--plan",
    planFile(project, { verify: "cmp a/x c/x", tasks }),
    "--yes",
    "--branch",
    "r",
  );
  const { stdout } = await project.muster("split", "--owners");
  expect(stdout.match(/Owners: .*\n.*/g)?.sort()).toEqual([
    "Owners: @a @c\n  It stands alone.",
    "Owners: @b\n  It stands alone.",
  ]);
  const joined = /^r-.\+./m.exec(stdout)?.[0];
  expect(project.git("rev-list", "--count", `main..${joined}`)).toBe("1");
});
