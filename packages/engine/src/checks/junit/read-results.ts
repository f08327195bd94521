import { readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { oneLine } from "@muster/host";
import { isUntestedGoPackage } from "./go-package.ts";
import { BadReport, parseReport, type TestCase } from "./parse-report.ts";
import type { Tally, Tests } from "./tally.ts";

export interface Results {
  reports: number;
  tests: Tests;
  /** Why each failing test failed. */
  messages: Map<string, string>;
  /** A report that cannot be read, and why. */
  damage?: string;
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    // Most titles are no path at all, and some are too long to be one.
    return false;
  }
}

/** The source file that an attribute names, as a path or a Python module, from the report's folder or above. */
function findSource(root: string, folder: string, place: string): string | undefined {
  const parts = place.split(".");
  const modules = /^[\w.]+$/.test(place)
    ? parts.map((_, dropped) => `${parts.slice(0, parts.length - dropped).join("/")}.py`)
    : [];
  for (let from = folder; ; from = posix.dirname(from)) {
    const paths = [...(place.includes(".") ? [place] : []), ...modules].map((name) => posix.join(from, name));
    const found = paths.find((path) => !path.startsWith("../") && isFile(join(root, path)));
    if (found || from === ".") return found;
  }
}

/** Reads reports into tallies, under names that are the same in every worktree. They were written in `ranIn`. */
export function readResults(root: string, paths: readonly string[], ranIn = root): Results {
  const results: Results = { reports: 0, tests: new Map(), messages: new Map() };
  const local = (text: string) =>
    text.replaceAll(`file://${ranIn}/`, "").replaceAll(`${ranIn}/`, "").replaceAll(ranIn, ".");
  for (const path of paths) {
    let cases: TestCase[] | undefined;
    try {
      cases = parseReport(readFileSync(join(root, path)));
    } catch (error) {
      if (!(error instanceof BadReport)) throw error;
      results.damage ??= `its report ${path} is not valid XML: ${error.message}`;
    }
    if (!cases) continue;
    results.reports++;
    const folder = posix.dirname(path);
    const sources = new Map<string, string | undefined>();
    const sourceOf = (place: string) => {
      const from = place.includes(`${ranIn}/`) ? "." : folder;
      if (!sources.has(place)) sources.set(place, findSource(root, from, local(place)));
      return sources.get(place);
    };
    for (const { titles, places, outcome, message } of cases) {
      const file = places.map(sourceOf).find(Boolean);
      const said = titles.map(local).filter((title) => !`/${file ?? ""}`.endsWith(`/${title}`));
      const id = oneLine([...new Set([file ?? folder, ...said])].filter((part) => part !== ".").join(" > "));
      const tally: Tally = results.tests.get(id) ?? { passed: 0, failed: 0, skipped: 0, file };
      tally[outcome]++;
      if (outcome === "failed" && isUntestedGoPackage(root, folder, titles[0] ?? "")) tally.noTests = true;
      results.tests.set(id, tally);
      if (outcome === "failed") results.messages.set(id, local(message));
    }
  }
  return results;
}
