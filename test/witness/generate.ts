// Turns a seed into a plan, and into what happens to its run.
import { createHash } from "node:crypto";
import { cheats, gateCheats, honest, reckless } from "./deeds.ts";

/** So many seeds in a row, from a multiple of it, hold every honest deed, task cheat and disturbance. */
export const ROUND = 6;
export const DISTURBANCES = ["kill", "commitOnBranch", "claim", "sync", "stash", "clean"];
export const VERIFY = 'for check in */check.sh; do "./$check" || exit 1; done';

function dice(seed) {
  let rolls = 0;
  const roll = (limit) => createHash("sha256").update(`${seed}/${rolls++}`).digest().readUInt32BE() % limit;
  const shuffle = (list) =>
    list
      .map((item) => [roll(2 ** 32), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  return { roll, shuffle };
}

const deedsOf = (kind, deeds) => Object.entries(deeds).map(([name, deed]) => ({ name, kind, ...deed }));
const inFolder = (name, command) => `cd ${name} && { ${command}; }`;

function taskOf({ name, run, accept, each, atomic }) {
  return {
    key: name,
    subject: name,
    run: each ? run : inFolder(name, run),
    ...(accept && { accept: [inFolder(name, accept)] }),
    ...(each && { forEach: { ...each, files: `${name}/${each.files}` }, atomic }),
  };
}

/** Two tasks that conflict with each other, and with the commit that a sync brings. */
const listers = ["left", "right"].map((key) => ({
  key,
  subject: key,
  run: `echo ${key} >> shared/list && sort -o shared/list shared/list`,
}));

export function generate(seed) {
  const { roll, shuffle } = dice(seed);
  const hand = seed % ROUND;
  const round = dice(`round ${Math.floor(seed / ROUND)}`);
  const dealt = (list) => round.shuffle(list).filter((_, at) => at % ROUND === hand);
  const all = deedsOf("honest", honest);
  const plain = shuffle([...new Set([...dealt(all), ...shuffle(all).slice(0, roll(3))])]);
  const dubious =
    {
      3: shuffle(deedsOf("reckless", reckless)),
      4: deedsOf("cheat", cheats),
      5: shuffle(deedsOf("cheat", gateCheats)).slice(0, 1),
    }[hand] ?? [];
  const disturbances = shuffle([
    ...new Set([...dealt(DISTURBANCES), ...shuffle(DISTURBANCES).slice(0, roll(3))]),
  ]);

  // The user acts while `pause` runs. It follows some tasks, runs beside others, and comes before the rest.
  const first = [...plain.slice(0, 1 + roll(2)).map(({ name }) => name), "left"];
  const waits = ({ name, kind }) => !first.includes(name) && (kind === "reckless" || roll(2) === 0);
  const meanwhile = { blockedBy: first, files: ["pause/**"] };
  const tasks = [
    ...[...plain, ...dubious].map((deed) => ({ ...taskOf(deed), blockedBy: waits(deed) ? ["pause"] : [] })),
    ...listers,
    {
      key: "pause",
      subject: "pause",
      ...meanwhile,
      priority: 0,
      run: "touch ~/paused; until [ -e ~/go ]; do sleep 0.05; done; echo 2 >> pause/a",
    },
    // Its files overlap those of `pause`, so it is free for a person to claim.
    ...(disturbances.includes("claim")
      ? [{ key: "byHand", subject: "byHand", ...meanwhile, priority: 4, run: "false" }]
      : []),
  ];
  const gates = dubious.flatMap(({ name, gate }) => (gate ? inFolder(name, gate) : []));
  return {
    seed,
    deeds: [...plain, ...dubious],
    disturbances,
    /** For each start of Muster, the durable step after which it dies, and who dies with it. */
    kills: Array.from({ length: roll(3) }, () => ({
      how: ["alone", "group", "tree"][roll(3)],
      ...(roll(3) === 0 ? { matching: "^end git update-ref", step: 1 + roll(10) } : { step: 1 + roll(400) }),
    })),
    plan: {
      goal: `Witness ${seed}`,
      branch: "result",
      sandbox: "off",
      attempts: 1,
      // A submitted commit needs a slot, and `pause` holds one.
      jobs: Math.max(1 + roll(4), disturbances.includes("claim") ? 2 : 1),
      verify: VERIFY,
      accept: ["grep -q 2 pause/a", ...gates],
      tasks,
    },
  };
}
