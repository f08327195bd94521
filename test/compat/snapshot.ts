// A scratch folder as one JSON file, which can be put back at any path on any machine.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { hostname } from "node:os";
import { dirname, join } from "node:path";

export const fixturePath = (name) => join(import.meta.dirname, "fixtures", name);

const hash = (text, length) => createHash("sha256").update(text).digest("hex").slice(0, length);

/** The names that depend on the project's path, by the release's rules. Today's code must not supply them. */
function placeholders({ root, home, dir }) {
  const pool = `project-${hash(`${dir}/.git\0${dir}/.tasks`, 12)}`;
  const folder = join(home, ".cache", "muster", pool);
  return [
    ["{{root}}", root],
    ["{{pool}}", pool],
    ["{{slot}}", `muster-${hash(folder, 8)}-`],
    ["{{lead-slot}}", `muster-${hash(`${folder}-lead`, 8)}-`],
  ];
}

const swap = (text, pairs) => pairs.reduce((result, [from, to]) => result.replaceAll(from, () => to), text);

const LEFT_OUT =
  /^project\/\.git\/(objects|hooks|info|description|branches|COMMIT_EDITMSG)(\/|$)|^home\/(?!\.cache\/muster)/;

/** The project with its board, and the worktrees in the home folder. */
export function takeSnapshot(scratch) {
  const pairs = placeholders(scratch).map(([mark, value]) => [value, mark]);
  const files = {};
  for (const path of fs.readdirSync(scratch.root, { recursive: true }).sort()) {
    const file = join(scratch.root, path);
    if (!/^(project|home)\//.test(path) || LEFT_OUT.test(path) || !fs.lstatSync(file).isFile()) continue;
    const data = fs.readFileSync(file);
    files[swap(path, pairs)] = data.includes(0)
      ? { base64: data.toString("base64") }
      : swap(`${data}`, pairs);
  }
  if (!fs.existsSync(join(scratch.dir, ".git"))) return { files };
  const input = `${scratch.git("cat-file", "--batch-all-objects", "--batch-check=%(objectname)")}\n`;
  const pack = execFileSync("git", ["pack-objects", "--stdout", "-q"], {
    cwd: scratch.dir,
    env: scratch.env,
    input,
  });
  return { files, objects: pack.toString("base64") };
}

/** Makes the fixture's processes this machine's, from before a reboot: dead, and no pid of theirs is signalled. */
function beforeReboot() {
  const id = fs.existsSync("/etc/machine-id")
    ? fs.readFileSync("/etc/machine-id", "utf8").slice(0, 12).trim()
    : "";
  return [["fixture-host", hostname()], id ? ["fixture-disk", id] : ['"machine"', '"unknown"']];
}

/** With `foreign`, its locks and claims stay those of another machine. Returns the stored fixture. */
export function restoreSnapshot(scratch, name, { foreign = false } = {}) {
  const fixture = JSON.parse(fs.readFileSync(fixturePath(`${name}.json`), "utf8"));
  const pairs = [...placeholders(scratch), ...(foreign ? [] : beforeReboot())];
  if (fixture.objects) {
    scratch.git("init", "-q", "-b", "main");
    execFileSync("git", ["unpack-objects", "-q"], {
      cwd: scratch.dir,
      env: scratch.env,
      input: Buffer.from(fixture.objects, "base64"),
    });
  }
  for (const [path, content] of Object.entries(fixture.files)) {
    const file = join(scratch.root, swap(path, pairs));
    fs.mkdirSync(dirname(file), { recursive: true });
    fs.writeFileSync(
      file,
      typeof content === "string" ? swap(content, pairs) : Buffer.from(content.base64, "base64"),
    );
  }
  return fixture;
}
