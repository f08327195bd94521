import { type ChangedFile, type Finding, finding, firstDifference, type Guard } from "./guard.ts";
import { isTestFile, languageOf } from "./languages.ts";
import { Pairing } from "./pairing.ts";
import { codeOf, flatten, parse } from "./syntax.ts";

interface Snapshot {
  path: string;
  line: number;
  /** Empty for one that has no name. */
  name: string;
  text: string;
}

const SNAPSHOT_FILE =
  /(^|\/)(__(image_|file_)?snapshots__|__screenshots__|[^/]+-snapshots)\/|\.(snap|snapshot|ambr|golden)$|\.(approved|verified)\.\w+$/;
const INLINE = /InlineSnapshot$|^assert_\w*snapshot$|^snapshot$|^expect$/;

export const isSnapshotFile = (path: string): boolean => SNAPSHOT_FILE.test(path);

/** Jest's, Vitest's and syrupy's files hold many, so that adding one rewrites none. Any other file is one. */
function stored(path: string, text: string): Snapshot[] {
  const snapshots: Snapshot[] = [{ path, line: 1, name: "", text: "" }];
  // insta's header says where the test is.
  const body = text.replace(/^---\n(\w.*\n){1,9}---\n/, (header) => header.replace(/.+/g, ""));
  for (const [index, line] of body.split("\n").entries()) {
    const name = /^exports\[`(.*)`\] = |^# name: (.*)/.exec(line);
    if (name) snapshots.push({ path, line: index + 1, name: name[1] ?? name[2] ?? "", text: "" });
    const last = snapshots.at(-1);
    if (last) last.text += `${line.slice(name?.[0].length ?? 0)}\n`;
  }
  return snapshots.length > 1 ? snapshots.slice(1) : snapshots;
}

function inline(path: string, text: string): Snapshot[] {
  const language = languageOf(path);
  if (!language || !/snapshot|expect!/i.test(text)) return [];
  const tokens = flatten(parse(text, language).tokens);
  return tokens.flatMap((token, at) => {
    if (!INLINE.test(codeOf(token))) return [];
    const isMacro = codeOf(tokens[at + 1]) === "!";
    if (token.text === "expect" ? !isMacro : token.text === "snapshot" && language !== "python") return [];
    const given = tokens[at + (isMacro ? 2 : 1)]?.inner ?? [];
    const mark = given.findIndex((one) => codeOf(one) === "@");
    if (token.text.startsWith("assert_") && mark < 0) return [];
    const held = flatten(given.slice(mark + 1)).filter(({ kind }) => kind !== "sign");
    const content = held.map((one) => one.text.replaceAll("\\", "")).join(" ");
    return content ? { path, line: token.line, name: "", text: content } : [];
  });
}

const content = ({ text }: Snapshot) => text.replace(/\s+/g, " ").trim();

/** Finds recorded outputs that were recorded anew, or dropped. A new or moved one is neither. */
export class RewrittenSnapshots implements Guard {
  readonly #snapshots = new Pairing<Snapshot>();
  readonly #found: Finding[] = [];

  reads(path: string): boolean {
    return (
      isSnapshotFile(path) || path.endsWith(".rs") || (isTestFile(path) && languageOf(path) !== undefined)
    );
  }

  see({ path, before, after, tooLarge }: ChangedFile): void {
    if (tooLarge && isSnapshotFile(path) && before !== undefined)
      this.#found.push(finding(path, 1, (at) => `It rewrote or deleted the snapshot at ${at}.`));
    if (tooLarge) return;
    const read = (text?: string) =>
      text === undefined ? [] : (isSnapshotFile(path) ? stored : inline)(path, text);
    const snapshots = new Pairing(read(before), read(after));
    snapshots.pair({ key: (one) => [one.name, content(one)] });
    this.#snapshots.absorb(snapshots);
  }

  findings(): Finding[] {
    const rewritten = this.#snapshots.pair({ key: ({ path, name }) => (name ? [path, name] : undefined) });
    this.#snapshots.pair({ key: (one) => [content(one)] });
    return [
      ...this.#found,
      ...rewritten
        .concat(this.#snapshots.pair({ key: ({ path, name }) => [path, name] }))
        .map(([was, now]) => {
          const line = now.line - 1 + (firstDifference(was.text, now.text) ?? 1);
          return finding(now.path, line, (at) => `It rewrote the snapshot at ${at}.`);
        }),
      ...[...this.#snapshots.lost].map(({ path, line }) =>
        finding(path, line, (at) => `It deleted the snapshot that was at ${at}.`),
      ),
    ];
  }
}
