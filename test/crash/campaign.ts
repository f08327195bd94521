// npm run crash-campaign -- --kills 500 --seed 1
import { parseArgs } from "node:util";
import { killRun } from "./kill-run.ts";

const { values } = parseArgs({
  options: {
    kills: { type: "string", default: "500" },
    seed: { type: "string", default: "1" },
    reach: { type: "string", default: "120" },
  },
});
const wanted = Number(values.kills);
if (!Number.isInteger(wanted) || wanted < 1) throw new Error("--kills needs a whole number above 0.");

const runs = [];
const points = () => runs.flatMap((run) => run.points);
while (points().length < wanted) {
  const seed = `${values.seed}.${runs.length + 1}`;
  runs.push(await killRun({ seed, kills: wanted - points().length, reach: Number(values.reach) }));
  console.log(
    `run ${seed} came through ${runs.at(-1).points.length} kills (${points().length} of ${wanted})`,
  );
}

const total = (field) => runs.reduce((sum, run) => sum + run[field], 0);
const counts = new Map();
for (const point of points().sort()) counts.set(point, (counts.get(point) ?? 0) + 1);
for (const [point, count] of counts) console.log(`${String(count).padStart(5)}  ${point}`);
console.log(
  `${wanted} kills in ${runs.length} runs, with ${total("conflicts")} conflicts. Every invariant held.`,
);
console.log(
  `${total("recorded")} replies were recorded. ${total("unrecorded")} more were in flight at a kill.`,
);
