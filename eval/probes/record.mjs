// A probe calls a package's code with many inputs. What it sees in the original is what a result must show too.
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";

/** The `module.exports` or default export of a file in the working folder. @param {string} path */
export const load = async (path) => (await import(pathToFileURL(resolve(path)).href)).default;

/** What a call returns or throws. @param {() => unknown} call */
export function outcomeOf(call) {
  try {
    return inspect(call(), { depth: 6, maxArrayLength: null, sorted: true, breakLength: Infinity });
  } catch (error) {
    return `throws ${error instanceof Error ? error.name : typeof error}`;
  }
}

/** @param {Record<string, () => Promise<unknown>>} looks By the file that each one tries. */
export async function record(looks) {
  /** @type {Record<string, string>} */
  const seen = {};
  for (const [path, look] of Object.entries(looks))
    seen[path] = await look().then(JSON.stringify, () => "cannot be loaded");
  writeFileSync("observed.json", JSON.stringify(seen));
}
