import { expect, test } from "vitest";
import { UnsavedEdits } from "../index.ts";
import { project } from "../project.fixture.ts";

const lines = (first, last) => `${first}\n2\n3\n4\n5\n${last}\n`;

/** A worker's script, run on a base that adds `landed`, edits `list` and removes `gone`, unlike the branch `old`. */
async function afterLanding(script) {
  const p = await project({ list: lines(1, 6), gone: "gone\n", "s.sh": "s\n" });
  p.git("branch", "old");
  p.git("rm", "-q", "gone");
  const base = p.commit({ landed: "landed\n", list: lines("one", 6) });
  const worktree = await p.newPool().acquire({ base });
  p.sh(worktree, script);
  const outcome = await worktree.snapshot().catch((thrown) => thrown);
  const { commit } = outcome.saved ?? outcome;
  return {
    outcome,
    changes: () => p.git("diff", "--name-status", "--no-renames", base, commit).split("\n"),
    show: (path) => `${p.git("show", `${commit}:${path}`)}\n`,
  };
}

test.each([
  "git switch -q old",
  "git reset -q --hard HEAD~",
  "git rebase -q --onto HEAD~ HEAD",
  "git checkout -q HEAD~; git commit -q --amend -m Other",
  "git switch -q old; git commit -q --allow-empty -m Mine; git switch -q --detach",
])("after `%s` the snapshot is refused, and what is saved undoes nothing", async (move) => {
  const { outcome, changes, show } = await afterLanding(`${move}; echo b > b`);
  expect(outcome).toBeInstanceOf(UnsavedEdits);
  expect(outcome.message).toMatch(/HEAD.*would undo.*gone, landed, list.*git switch/);
  expect([changes(), show("b")]).toEqual([["A\tb"], "b\n"]);
});

test.each(["true", "git add b; git commit -qm Root"])(
  "an empty orphan branch removes nothing (%s)",
  async (end) => {
    const { outcome, changes } = await afterLanding(`git switch -q --orphan new; echo b > b; ${end}`);
    expect([outcome instanceof UnsavedEdits, changes()]).toEqual([true, ["A\tb"]]);
  },
);

test("an edit to an older version of a file is carried over, or named if it conflicts", async () => {
  const { outcome, changes, show } = await afterLanding(
    `git switch -q old; printf '${lines(1, "six")}' > list; echo mine > landed`,
  );
  expect([changes(), show("list")]).toEqual([["M\tlist"], lines("one", "six")]);
  expect(outcome.message).toMatch(/cannot store the edits to landed \(/);
});

const rewrite = "rm landed; echo mine > landed";

test.each([
  `git reset -q --soft HEAD~; ${rewrite}`,
  "git reset -q HEAD~; echo mine > landed",
  `${rewrite}; git commit -qa --amend -m Mine`,
  `git checkout -q --orphan new; ${rewrite}`,
  `git switch -q old; git switch -q --detach -; ${rewrite}`,
])("`%s` leaves the base's files in place, so its edit counts", async (script) => {
  const { outcome, show } = await afterLanding(script);
  expect([outcome.changed, show("landed")]).toEqual([[{ path: "landed", status: "modified" }], "mine\n"]);
});

test.each(["git commit -q --amend -m Mine", "git reset -q --soft HEAD~"])(
  "a mode that is only in the index survives `%s`",
  async (move) => {
    const { outcome } = await afterLanding(`git update-index --chmod=+x s.sh; ${move}`);
    expect(outcome?.changed).toEqual([{ path: "s.sh", status: "modified" }]);
  },
);
