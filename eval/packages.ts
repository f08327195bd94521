import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import type { Pinned, Refactor } from "./refactor.ts";

export const exec = promisify(execFile);

const tarballOf = ({ name, version }: Pinned) => `${name}-${version}.tgz`;

/** Unpacks a package into `target`. npm fetches it, unless `downloads` has it already. */
async function unpack(pinned: Pinned, downloads: string, target: string): Promise<void> {
  const [id, tarball] = [`${pinned.name}@${pinned.version}`, join(downloads, tarballOf(pinned))];
  fs.mkdirSync(downloads, { recursive: true });
  if (!fs.existsSync(tarball)) await exec("npm", ["pack", id, "--ignore-scripts"], { cwd: downloads });
  const found = `sha512-${createHash("sha512").update(fs.readFileSync(tarball)).digest("base64")}`;
  if (found !== pinned.integrity)
    throw new Error(`${id} has the hash ${found}, not the pinned one. Check npm's registry setting.`);
  fs.mkdirSync(target, { recursive: true });
  await exec("tar", ["-xzf", tarball, "-C", target, "--strip-components=1", "--no-same-owner"]);
}

/** Writes the files that a refactor starts from. */
export async function layOut(refactor: Refactor, downloads: string, folder: string): Promise<void> {
  await unpack(refactor.source, downloads, folder);
  for (const pinned of refactor.dependencies ?? [])
    await unpack(pinned, downloads, join(folder, "node_modules", pinned.name));
  for (const path of refactor.without ?? []) fs.rmSync(join(folder, path), { recursive: true });
  for (const [path, text] of Object.entries({ ".gitignore": "node_modules/\nbuild/\n", ...refactor.added })) {
    fs.mkdirSync(dirname(join(folder, path)), { recursive: true });
    fs.writeFileSync(join(folder, path), text);
  }
}

/** The text of each regular file in `folder` whose path matches. */
export function readFiles(folder: string, wanted: RegExp): [path: string, text: string][] {
  return fs
    .readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => !/^(\.git|node_modules|build)\//.test(path) && wanted.test(path))
    .filter((path) => fs.lstatSync(join(folder, path)).isFile())
    .sort()
    .map((path) => [path, fs.readFileSync(join(folder, path), "utf8")]);
}
