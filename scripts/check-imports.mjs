// Imports point down the layers only, between packages and between folders, and never go round.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { cycleFaults } from "./imports/cycles.mjs";
import { orderFaults } from "./imports/order.mjs";
import { codeFiles, readUnits } from "./imports/sources.mjs";

const root = resolve(process.argv[2] ?? join(import.meta.dirname, ".."));
const units = readUnits(root);
const unchecked = ["packages", "apps", "scripts", "bench", "test"]
  .flatMap((folder) => codeFiles(join(root, folder)).map((file) => `${folder}/${file}`))
  .filter((file) => /^\s*(\/\/|\/?\*)[\s/*]*@ts-nocheck/im.test(readFileSync(join(root, file), "utf8")));

const faults = [
  ...units.flatMap(orderFaults),
  ...units.flatMap(cycleFaults),
  ...unchecked.map((file) => `${file} turns the type checker off. Remove that comment, and give it types.`),
];
const checked = units.flatMap(({ files }) => files).length;
console.log(faults.length > 0 ? faults.join("\n") : `Imports point down in all ${checked} source files.`);
process.exitCode = faults.length > 0 ? 1 : 0;
