import { spawnSync } from "node:child_process";
import {
  encodeName,
  formatNamed,
  formatOf,
  readSlice,
  SAMPLE_BYTES,
  sampleOf,
  type TextFormat,
} from "@muster/host";
import { gitEnvironment } from "./git-lines.ts";

/** The most that the file tools hold in memory. */
export const MAX_BYTES = 8 * 1024 * 1024;

/** Enough of a huge file to tell its format. */
export const readSample = (path: Buffer): Buffer => sampleOf(readSlice(path, 0, SAMPLE_BYTES));

/** Synchronous, like the write that follows it, so that changes apply in the order asked for. */
function declaredFormat(root: string, path: string): TextFormat | undefined {
  const args = ["-c", "core.fsmonitor=false", "check-attr", "-z", "--stdin", "working-tree-encoding"];
  const input = encodeName(`${path}\0`);
  const { stdout } = spawnSync("git", args, { cwd: root, env: gitEnvironment(), input, timeout: 5000 });
  const name = String(stdout ?? "").split("\0")[2];
  return name && !/^(unspecified|unset|set)$/.test(name) ? formatNamed(name) : undefined;
}

/** The format of the file at `path`, about to gain `added`. Where its bytes leave that open, `.gitattributes` may say. */
export function formatAt(root: string, path: string, bytes: Buffer, added = ""): TextFormat {
  const found = formatOf(bytes);
  if (bytes.length === 0) return declaredFormat(root, path) ?? found;
  const settled = found.encoding === "UTF-8" ? !/[^\0-\x7f]/.test(added) : found.encoding.startsWith("UTF");
  const declared = settled || found.marked || found.binary ? undefined : declaredFormat(root, path);
  return declared && !declared.encoding.startsWith("UTF") ? declared : found;
}
