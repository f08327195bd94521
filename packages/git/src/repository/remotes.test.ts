import { expect, test } from "vitest";
import { chooseRemotes } from "./remotes.ts";

const mine = { "remote.origin.url": "git@github.com:me/app.git" };
const theirs = { "remote.upstream.url": "https://x:token@github.com/acme/app" };

test.each([
  ["no remote", {}, { names: [], pushTo: "origin" }],
  [
    "one of any name",
    { "remote.a.b.url": "/srv/app.git" },
    { pushTo: "a.b", target: "a.b", repository: undefined },
  ],
  [
    "an upstream that is not tracked",
    { ...theirs, ...mine },
    { pushTo: "origin", repository: "me/app", forkOwner: undefined },
  ],
  [
    "a fork",
    { ...mine, ...theirs, "branch.main.remote": "upstream", "branch.main.merge": "refs/heads/trunk" },
    { pushTo: "origin", target: "upstream", upstreamName: "trunk", repository: "acme/app", forkOwner: "me" },
  ],
  [
    "gh's default",
    { ...mine, ...theirs, "remote.upstream.gh-resolved": "base" },
    { pushTo: "origin", repository: "acme/app" },
  ],
  [
    "a push default",
    { ...mine, ...theirs, "remote.pushdefault": "upstream" },
    { pushTo: "upstream", target: "origin" },
  ],
  [
    "a local upstream",
    { ...mine, "branch.main.remote": ".", "branch.main.merge": "refs/heads/x" },
    { upstreamName: undefined },
  ],
  [
    "another host",
    {
      ...mine,
      "remote.work.url": "ssh://git@git.example.com:2222/acme/app.git",
      "branch.main.remote": "work",
    },
    { pushTo: "work", repository: "git.example.com/acme/app", forkOwner: undefined },
  ],
])("with %s, the remotes follow git's settings", (_name, config, expected) => {
  expect(chooseRemotes(new Map(Object.entries(config)), "main")).toMatchObject(expected);
});
