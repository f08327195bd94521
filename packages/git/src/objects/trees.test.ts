import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Repository } from "../index.ts";
import { project, scratchFolder } from "../project.fixture.ts";

const FILES = ["a", "a.b", "a0", "d/x", "d/y", "d.e", "e/f/g", "e/h"];
/** Each is a side of a merge, in the words of `git fast-import`. */
const SIDES = [
  "M 644 inline a\ndata 2\n1\n",
  "M 755 inline d/x\ndata 2\n2\n",
  "D d/x",
  "D d/y",
  "R d moved",
  "R a e/f/a",
  "M 644 inline d/new\ndata 2\n3\n",
  "M 644 inline new/one\ndata 2\n4\n",
  "M 644 inline new/two\ndata 2\n5\n",
  "D a\nM 644 inline a/now-a-folder\ndata 2\n6\n",
  "D e\nM 120000 inline e\ndata 1\na",
];

test.each(["sha1", "sha256"])("trees are compared and merged as git does it, with %s", async (hash) => {
  const p = scratchFolder();
  p.git("init", "-q", "-b", "main", `--object-format=${hash}`);
  const base = p.commit(Object.fromEntries(FILES.map((name) => [name, `${name}\n`.repeat(20)])));
  const sides = hash === "sha1" ? SIDES : SIDES.slice(0, 2);
  const input = sides.map(
    (side, n) => `commit refs/side/${n + 10}\ncommitter T <t@t> 0 +0000\ndata 0\nfrom ${base}\n${side}\n`,
  );
  execFileSync("git", ["fast-import", "--quiet"], { cwd: p.dir, env: p.env, input: input.join("") });
  const commits = p.git("for-each-ref", "--format=%(objectname)", "refs/side").split("\n");
  const repo = await Repository.open(p.dir, { env: p.env });
  const treeOf = async (commit) => (await repo.commits.read(commit)).tree;
  let merges = 0;
  for (const [n, ours] of commits.entries()) {
    const changes = await repo.trees.compare(await treeOf(base), await treeOf(ours));
    expect(changes.map(({ path }) => path).join("\n")).toBe(
      p.git("diff-tree", "-r", "--name-only", base, ours),
    );
    for (const theirs of commits.slice(n + 1)) {
      const merged = await repo.trees.merge(await treeOf(base), await treeOf(ours), await treeOf(theirs));
      if (!merged) continue;
      merges++;
      // Git fails here on a conflict.
      expect(merged).toBe(p.git("merge-tree", "--write-tree", ours, theirs));
    }
  }
  // Of the 55 pairs, nine touch the same file, or a folder that the other removes.
  expect(merges).toBe(hash === "sha1" ? 46 : 1);
  expect(p.git("fsck", "--strict", "--no-dangling")).toBe("");
});

test("a commit is the one that git would write, and a shared repository keeps its modes", async () => {
  const p = await project();
  p.git("config", "user.name", "Zoë <the> Tester.");
  const dates = { GIT_AUTHOR_DATE: "2020-02-03T04:05:06+0530", GIT_COMMITTER_DATE: "@1700000000 -0100" };
  const repo = p.repo.withEnv({ ...p.env, ...dates });
  const { tree } = await repo.commits.read(p.base);
  const input = "Süß\n\nBody\n";
  const id = await repo.commits.write(tree, [p.base], input);
  expect(p.git("log", "-1", "--format=%s", id)).toBe("Süß");
  expect(id).toBe(await repo.git(["commit-tree", "-p", p.base, tree], { input }));

  p.git("config", "core.sharedRepository", "0600");
  const shared = await p.repo.withEnv(p.env).commits.write(tree, [], "Private\n");
  expect(statSync(join(p.dir, ".git/objects", shared.slice(0, 2), shared.slice(2))).mode & 0o777).toBe(0o400);
});
