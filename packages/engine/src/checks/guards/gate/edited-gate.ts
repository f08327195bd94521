import { posix } from "node:path";
import { type ChangedFile, type Finding, finding, firstDifference, type Guard, quoted } from "../guard.ts";
import { languageOf } from "../languages.ts";
import { type Called, EVERY_PACKAGE } from "./called-scripts.ts";
import { firstDifferenceInCode } from "./code.ts";
import { configurationIn } from "./configuration.ts";
import { COMPILER_KEYS, partsOf } from "./parts.ts";

const lessComments = (text: string) => text.replace(/^[ \t]*(#(?!!)|\/\/).*/gm, "");

/** Finds edits to what judges the work: the scripts that the checks call, and their tools' configuration. */
export class EditedGate implements Guard {
  readonly #called: Called;
  readonly #found: Finding[] = [];

  constructor(called: Called) {
    this.#called = called;
  }

  reads(path: string): boolean {
    return this.#called.has(path) || configurationIn(path) !== undefined;
  }

  see({ path, before, after, tooLarge }: ChangedFile): void {
    const [called, configured] = [this.#called.get(path), configurationIn(path)];
    // Most JSON that is too large to read is data, or a lockfile.
    if (tooLarge && !called && configured === COMPILER_KEYS) return;
    const differ =
      languageOf(path) === "js" || configured === COMPILER_KEYS ? firstDifferenceInCode : firstDifference;
    const report = (line: number, what: string, old: unknown, now: unknown) => {
      const verb = old === undefined ? "added" : now === undefined ? "deleted" : "edited";
      this.#found.push(finding(path, line, (at) => `It ${verb} ${what}, at ${at}.`));
    };
    if (called === true || configured === true || tooLarge) {
      const whole = tooLarge || before === undefined || after === undefined;
      const line = whole ? 1 : differ(lessComments(before), lessComments(after));
      if (line)
        report(line, called ? "a file that the checks call" : "the checks' configuration", before, after);
      return;
    }
    const everywhere = posix.basename(path) === "package.json" && before !== undefined;
    const shared = everywhere ? this.#called.get(EVERY_PACKAGE) : undefined;
    const [was, now] = [partsOf(path, before), partsOf(path, after)];
    for (const name of new Set([...was.keys(), ...now.keys()])) {
      const isCalled = called?.has(name) || (shared !== true && shared?.has(name));
      if (!isCalled && !configured?.test(name)) continue;
      const [old, part] = [was.get(name), now.get(name)];
      const offset = differ(old?.text ?? "", part?.text ?? "");
      if (offset === undefined) continue;
      const what = isCalled
        ? `${quoted(name)}, which the checks call`
        : `the checks' configuration ${quoted(name)}`;
      report(part ? part.line + offset - 1 : (old?.line ?? 1), what, old, part);
    }
  }

  findings(): Finding[] {
    return this.#found;
  }
}
