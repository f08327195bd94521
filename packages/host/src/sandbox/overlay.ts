import { chmodSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { messageOf } from "../basics/errors.ts";
import { clip, oneLine } from "../basics/text.ts";
import { describeExit, runCommand, shellPath, shellQuote } from "../commands/command.ts";

export interface Overlay {
  /** Commands see this folder as usual, and all that they write goes into it. */
  folder: string;
  /** What these hold shows through where `folder` has nothing. They are never written. */
  layers: readonly string[];
  /** For the kernel's own files. It is on the disk of `folder`, and outside it. */
  scratch: string;
}

/** Never from a command's PATH, which may lead into its worktree. */
const systemProgram = (name: string) =>
  ["/usr/bin", "/bin"].map((folder) => join(folder, name)).find((path) => existsSync(path)) ?? name;

/** A command that is ended at its very start leaves the kernel's folders locked. */
function discard(folder: string): void {
  if (!existsSync(folder)) return;
  chmodSync(folder, 0o700);
  for (const entry of readdirSync(folder, { withFileTypes: true }))
    if (entry.isDirectory()) discard(join(folder, entry.name));
  rmSync(folder, { recursive: true, force: true });
}

/**
 * Gives `run` a launcher, for the `CommandOptions` of one command. The mount is in a namespace of that command's own,
 * so nobody else sees it and it ends with the command. Each step is an `exec`, which keeps the pid and the signals.
 */
export async function withOverlay<T>(
  { folder, layers, scratch }: Overlay,
  run: (launcher: string[]) => Promise<T>,
): Promise<T> {
  const work = mkdtempSync(join(scratch, "overlay-"));
  // The kernel splits its options at commas and colons, which the folders above may hold.
  const near = (path: string) => relative(dirname(folder), path);
  const places = `lowerdir=${layers.map(near).join(":")},upperdir=${near(folder)},workdir=${near(work)}`;
  const [unshare, uid, gid] = [systemProgram("unshare"), process.geteuid?.(), process.getegid?.()];
  const steps = [
    ["cd", dirname(folder)],
    // Without `volatile`, the end of each command would sync the whole disk.
    [systemProgram("mount"), "-nt", "overlay", "-o", `${places},userxattr,volatile`, "overlay", folder],
    // The kernel leaves folders there with no permissions, which after a kill would stop `rm -rf`.
    [systemProgram("chmod"), "-R", "u+rwx", work],
    ["cd", folder],
    ["unset", "OLDPWD"],
    // Only root may mount, so anyone else is root for that moment, and then themselves again.
    uid === 0 ? ["exec"] : ["exec", unshare, `--map-user=${uid}`, `--map-group=${gid}`, "--"],
  ];
  const script = `${steps.map((words) => words.map(shellQuote).join(" ")).join(" && ")} "$@"`;
  const enter = [unshare, ...(uid === 0 ? [] : ["--map-root-user"]), "--mount", "--propagation=slave"];
  // With -p, bash runs no start-up file and takes no function from the environment.
  const flags = shellPath().endsWith("bash") ? ["--norc", "-pc"] : ["-c"];
  try {
    return await run([...enter, "--", shellPath(), ...flags, script, "muster"]);
  } finally {
    discard(work);
  }
}

/** Why commands in folders under `parent` cannot be given an overlay. Undefined if they can. */
export async function overlayObstacle(parent: string): Promise<string | undefined> {
  if (process.platform !== "linux") return "overlays need Linux";
  const scratch = mkdtempSync(join(parent, "probe-"));
  try {
    const [folder, layer] = [join(scratch, "folder"), join(scratch, "layer")];
    for (const path of [folder, join(layer, "old")]) mkdirSync(path, { recursive: true });
    writeFileSync(join(layer, "old", "file"), "");
    // Some disks take the mount, and then cannot note that a folder was replaced.
    const command = "test -f old/file && echo >> old/file && rm -r old && mkdir old && test ! -e old/file";
    const result = await withOverlay({ folder, layers: [layer], scratch }, (launcher) =>
      runCommand({ command, launcher, cwd: folder, env: { PATH: "/usr/bin:/bin" }, timeoutMs: 60_000 }),
    );
    return result.ok ? undefined : clip(oneLine(result.output), 200) || `a trial ${describeExit(result)}`;
  } catch (error) {
    return oneLine(messageOf(error));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
