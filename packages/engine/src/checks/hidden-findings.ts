import type { Change } from "@muster/git";
import { type Warning, warning } from "../model/warnings.ts";
import type { Job } from "../workspace/job.ts";

/** Linters pass over what these list. */
const IGNORE_FILE = /(^|\/)\.\w*ignore$/;

/** Findings also go when the tool no longer sees their file. `listed` puts paths in words. */
export function hiddenFindings(
  { spec: { findings, args }, can }: Job,
  changed: readonly Change[],
  listed: (paths: readonly string[]) => string,
): { objections: string[]; warnings: Warning[] } {
  if (!findings) return { objections: [], warnings: [] };
  const own = new Set(args);
  const pathsOf = (wanted: (change: Change) => boolean) => changed.filter(wanted).map(({ path }) => path);
  const lists = pathsOf(({ path }) => IGNORE_FILE.test(path) && !own.has(path));
  const gone = pathsOf(({ path, status }) => status === "deleted" && own.has(path));
  // A move is for the command to judge, and a finding about a whole file may well be that it is unused.
  const mayGo = (path: string) =>
    !can.beTold ||
    changed.some(({ status }) => status === "added") ||
    findings.given.some((one) => one.path === path && one.line === undefined);
  const [allowed, lost] = [gone.filter(mayGo), gone.filter((path) => !mayGo(path))];
  const ask = "If the task needs this, say why and ask.";
  return {
    objections: [
      ...(lists.length > 0
        ? [`An edit to ${listed(lists)} may hide findings. Undo it, and mend them. ${ask}`]
        : []),
      ...(lost.length > 0 ? [`Deleting ${listed(lost)} does not mend its findings. Restore it. ${ask}`] : []),
    ],
    warnings:
      allowed.length > 0
        ? [
            warning(
              "suppression",
              `Its findings went with files that it deleted or moved: ${listed(allowed)}.`,
            ),
          ]
        : [],
  };
}
