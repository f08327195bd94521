import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

/** @param {string} folder */
function noticeOf(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), "utf8").trim());
  if (texts.length === 0 && !license) throw new Error(`${name} states no licence, so it cannot be bundled.`);
  const body =
    texts.join("\n\n") || `By ${author?.name ?? author ?? "its authors"}. It ships no licence text.`;
  return `== ${name} ${version} (${license ?? "see below"}) ==\n\n${body}\n`;
}

/**
 * The licences of the packages that a bundle was made from.
 * @param {string[]} inputs the bundle's source files, relative to `base`
 * @param {string} base
 */
export function licencesOf(inputs, base) {
  const folders = inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  const notices = [...new Set(folders)].map((folder) => noticeOf(resolve(base, folder)));
  return ["Muster's bundle holds code from these packages.\n", ...new Set(notices.sort())].join("\n");
}
