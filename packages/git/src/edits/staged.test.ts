import { expect, test } from "vitest";
import { changedPaths, never, project } from "../project.fixture.ts";

test.each(["true", "git commit -qm Mine"])(
  "what is only in the index lands, and survives a round (%s)",
  async (end) => {
    const p = await project({
      "dist/a": "a",
      "out/b": "b",
      "s.sh": "s",
      "t.sh": "t",
      "Button.js": "B",
      "old.js": "o",
    });
    for (const pair of ["ignoreCase true", "fileMode false", "symlinks false"])
      p.git("config", ...`core.${pair}`.split(" "));
    const pool = p.newPool();
    const first = await pool.acquire({ base: p.base });
    p.sh(
      first,
      `git rm -qr --cached dist out; printf 'out\\n*.gen\\n' > .gitignore; touch x.gen; git add -f x.gen
    git update-index --chmod=+x s.sh; chmod +x t.sh; git mv Button.js button.js; git mv old.js new.js; echo shim > old.js
    printf s.sh > link; git update-index --add --cacheinfo "120000,$(git hash-object -w link),link"; ${end}`,
    );
    const { commit } = await first.snapshot();
    const listing = (id) => p.git("ls-tree", "-r", "--format=%(objectmode) %(path)", id).split("\n");
    const landed = [
      "100644 .gitignore",
      "100644 button.js",
      "120000 link",
      "100644 new.js",
      "100644 old.js",
      "100755 s.sh",
      "100755 t.sh",
      "100644 x.gen",
    ];
    expect(listing(commit)).toEqual(landed);

    await first.freshen(never);
    expect(
      p.sh(first, "git rev-parse HEAD; git ls-files --format='%(objectmode) %(path)'").split("\n"),
    ).toEqual([p.base, ...landed]);
    expect(p.sh(first, "git diff --name-only -- old.js new.js")).toBe("new.js\nold.js");
    expect((await first.snapshot()).commit).toBe(commit);
    first.release();

    const second = await pool.acquire({ base: p.base, content: commit });
    p.sh(second, "mkdir out; echo rebuilt > out/b; git add out 2>/dev/null || git add .gitignore");
    expect(listing((await second.snapshot()).commit)).toEqual(landed);
  },
);

test("a reset to an older commit removes no file", async () => {
  const p = await project();
  const worktree = await p.newPool().acquire({ base: p.commit({ "later.txt": "" }) });
  p.sh(worktree, "git reset -q HEAD~");
  expect(await changedPaths(worktree)).toEqual([]);
});
