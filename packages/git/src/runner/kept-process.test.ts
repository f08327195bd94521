import { expect, test } from "vitest";
import { survivors } from "../../../../test/crash/witness.ts";
import { until } from "../../../../test/support/scratch.ts";
import { PrunedObject } from "../index.ts";
import { project } from "../project.fixture.ts";

test("one git moves ref after ref, and another takes over when it is killed or a ref is refused", async () => {
  const p = await project();
  const running = () => survivors(p);
  await p.repo.setRef("refs/muster/1", p.base);
  const [first] = running();
  await p.repo.setRef("refs/muster/2", p.base);
  expect(running()).toEqual([first]);
  process.kill(first, "SIGKILL");
  await p.repo.setRef("refs/muster/3", p.base);
  const made = [p.repo.createRef("refs/muster/3", p.base), p.repo.createRef("refs/muster/4", p.base)];
  expect(await Promise.all(made)).toEqual([false, true]);
  expect((await p.repo.listRefs("refs/muster/")).size).toBe(4);
  await until(() => running().length === 1);
});

test("after a gc, a running git finds what was repacked, and nothing that was in a deleted pack", async () => {
  const p = await project();
  const doomed = p.change({ "a.txt": "doomed" });
  p.git("branch", "doomed", doomed);
  p.git("gc", "-q");
  const types = async () => (await p.repo.objects.describe([p.base, doomed])).map((info) => info?.type);
  expect(await types()).toEqual(["commit", "commit"]);
  await p.repo.setRef("refs/heads/doomed", doomed);
  p.sh({ path: p.dir }, "git branch -D doomed; git reflog expire --expire=now --all; git gc -q --prune=now");
  expect(await types()).toEqual(["commit", undefined]);
  await expect(p.repo.setRef("refs/muster/x", doomed)).rejects.toBeInstanceOf(PrunedObject);
});
