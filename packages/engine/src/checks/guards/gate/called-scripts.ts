// Follows the checks' commands to the files, package scripts and make targets that they call.

import { posix } from "node:path";
import { globMatcher } from "@muster/host";
import { isTestFile } from "../languages.ts";
import { isMakefile, type Parts, partsOf } from "./parts.ts";

/** By path: the whole file, or these parts of it. */
export type Called = Map<string, true | Set<string>>;
/** The key of the scripts that a monorepo's runner calls in every package. */
export const EVERY_PACKAGE = "/package.json";

const WRAPPER =
  /^(if|then|else|elif|do|while|until|!|\{|time|exec|env|cross-env|command|sudo|nice|timeout|npx|c8|nyc|xargs)$/;
const SHELL = /^((ba|z|da)?sh|source|\.)$/;
const INTERPRETER = /^(node|tsx|ts-node|deno|bun|python[\d.]*|ruby|perl|php|pwsh)$/;
const NAMES_A_FILE = /^(--(config|config-file|rcfile|project|require|import|settings|setup)|-[cpr])$/;

/** The words of each simple command. It reads enough of the shell to find names, and runs nothing. */
function commandsIn(script: string): string[][] {
  const commands: string[][] = [[]];
  const text = script
    .replaceAll("\\\n", " ")
    .replace(/"?\$\(dirname "?\$\{?(0|BASH_SOURCE(\[0\])?)\}?"?\)"?/g, (whole) =>
      whole.split('"').length % 2 ? "$HERE" : '"$HERE',
    );
  for (const [word] of text.matchAll(
    /#.*|[;&|()`\n]|(?:"[^"\n]{0,2000}"|'[^'\n]{0,2000}'|[^\s;&|()`]){1,2000}/g,
  )) {
    if (/^[;&|()`\n]$/.test(word)) commands.push([]);
    else if (!word.startsWith("#")) commands.at(-1)?.push(word.replace(/["']/g, ""));
  }
  return commands;
}

function optionIn(words: string[], name: RegExp): string | undefined {
  const at = words.findIndex((word) => name.test(word));
  return at < 0 ? undefined : words.splice(at, 2)[1];
}

class Follower {
  readonly called: Called = new Map();
  readonly #read: (path: string) => Promise<string | undefined>;
  readonly #parts = new Map<string, Parts>();

  constructor(read: (path: string) => Promise<string | undefined>) {
    this.#read = read;
  }

  /** `here` is the folder of the script's own file. */
  async script(text: string, start: string, here = start): Promise<void> {
    let cwd = start;
    for (const command of commandsIn(text)) {
      const first = command.findIndex((word) => !WRAPPER.test(word) && !/^(\w+=|-|\d+\w?$)/.test(word));
      const words = command
        .slice(first < 0 ? command.length : first)
        .flatMap((word) => word.split(/(?<=^--[\w-]{1,20})=/));
      const from = cwd;
      // A variable before a path most often holds the script's folder or the project's.
      const places = (word = "") =>
        word.startsWith("$")
          ? [here, "."].map((folder) => posix.join(folder, word.replace(/^\$[{]?\w+[}]?\/?/, "")))
          : [posix.join(from, word)];
      if (words[0] === "cd") cwd = places(words[1])[0] ?? cwd;
      else await this.#command(words, cwd, places);
    }
  }

  async #command([program = "", ...words]: string[], cwd: string, places: (word: string) => string[]) {
    const name = posix.basename(program);
    const file = async (word: string | undefined, runs: boolean) => {
      for (const path of word && !word.startsWith("/") ? places(word) : []) await this.#file(path, runs, cwd);
    };
    const operands = () => words.filter((word) => !/^-|=/.test(word));
    if (
      /^(uv|poetry|pipenv|bundle|pnpm|yarn|npm)$/.test(name) &&
      words[0] === (/^(uv|p[oi])/.test(name) ? "run" : "exec")
    )
      return this.script(words.slice(1).join(" "), cwd);
    if (SHELL.test(name) && /^-\w*c$/.test(words[0] ?? "")) return this.script(words[1] ?? "", cwd);
    if (/^(g?make|just)$/.test(name)) {
      const folder = posix.join(cwd, optionIn(words, /^(-C|--directory)$/) ?? "");
      const given = optionIn(words, /^(-f|--file)$/);
      const usual = name === "just" ? ["justfile", "Justfile"] : ["GNUmakefile", "makefile", "Makefile"];
      const targets = operands().filter((word) => !/^\d+$/.test(word));
      for (const one of given ? [given] : usual) await this.#make(posix.join(folder, one), targets, folder);
    } else if (/^(npm|pnpm|yarn|bun|turbo|lerna|nx|run-[sp]|npm-run-all|concurrently)$/.test(name)) {
      const folder = posix.join(cwd, optionIn(words, /^(-C|--prefix|--cwd|--dir)$/) ?? "");
      const everywhere =
        optionIn(words, /^(--filter|-F|-w|--workspace|workspace)$/) !== undefined ||
        [name, ...words].some((word) => /^(turbo|lerna|nx|-r|--recursive|-ws|(--)?workspaces)$/.test(word));
      const names = operands().filter((word) => !/^(run|run-script|run-many|workspaces|foreach)$/.test(word));
      for (const script of /^(npm|pnpm|yarn|bun)$/.test(name) ? names.slice(0, 1) : names) {
        if (everywhere) this.#mark(EVERY_PACKAGE, `scripts.${script}`);
        if (script.includes(" ")) await this.script(script, folder);
        else await this.#packageScript(folder, script === "t" ? "test" : script.replace(/^npm:/, ""));
      }
      if (name === "bun" && names[0]?.includes(".")) await file(names[0], true);
    } else if (SHELL.test(name)) await file(operands()[0], true);
    else if (program.includes("/")) await file(program, true);
    if (/^(grep|rg|cp|rm|mkdir|test|\[|wc|cmp|diff|head|tail|cut|git|ls)$/.test(name) || SHELL.test(name))
      return;
    if (INTERPRETER.test(name) && words.some((word) => /^(-[ce]|--check|--eval)$/.test(word))) return;
    for (
      let given = optionIn(words, NAMES_A_FILE);
      given !== undefined;
      given = optionIn(words, NAMES_A_FILE)
    )
      if (/\w\.\w+$|rc$/.test(given)) await file(given, false);
    // Tests have a guard of their own, and a check that runs the product is not made of it.
    const script = operands().find((word) => word !== "run");
    if (
      INTERPRETER.test(name) &&
      !words.includes("-m") &&
      script &&
      !isTestFile(script) &&
      !/(^|\/)(src|lib)\//.test(script)
    )
      await file(script, false);
  }

  /** False if it was marked already. */
  #mark(path: string, part: string): boolean {
    const parts = this.called.get(path) ?? new Set();
    if (parts === true || parts.has(part)) return false;
    this.called.set(path, parts.add(part));
    return true;
  }

  async #file(path: string, mayBeShell: boolean, cwd: string): Promise<void> {
    if (this.called.get(path) === true || /^\.\.|node_modules\//.test(path)) return;
    this.called.set(path, true);
    const text = mayBeShell ? await this.#read(path) : undefined;
    if (text && !text.includes("\0") && (!text.startsWith("#!") || /^.{0,60}sh\b/.test(text)))
      await this.script(text, cwd, posix.dirname(path));
  }

  async #partsOf(path: string, kind = path): Promise<Parts> {
    const parts = this.#parts.get(path) ?? partsOf(kind, await this.#read(path));
    this.#parts.set(path, parts);
    return parts;
  }

  async #packageScript(folder: string, name: string): Promise<void> {
    const path = posix.join(folder, "package.json");
    const parts = await this.#partsOf(path);
    const matching = name.includes("*") ? [...parts.keys()].filter(globMatcher([`scripts.${name}`])) : [];
    for (const part of [...matching, ...["pre", "", "post"].map((when) => `scripts.${when}${name}`)])
      if (this.#mark(path, part)) await this.script(parts.get(part)?.text ?? "", folder);
  }

  async #make(path: string, targets: string[], cwd: string): Promise<void> {
    if (!isMakefile(path)) return this.#file(path, false, cwd);
    const parts = await this.#partsOf(path);
    const first = [...parts.keys()].find((name) => !/^[.$]|%|^include$/.test(name));
    const pending = [...(targets.length > 0 ? targets : [first ?? "all"]), "include", ".IGNORE", "$SHELL"];
    const value = (name: string) =>
      parts
        .get(`$${name}`)
        ?.text.replace(/^[^=]*=/, "")
        .trim();
    for (const target of pending) {
      const text = this.#mark(path, target) ? parts.get(target)?.text : undefined;
      if (!text) continue;
      const expanded = text.replaceAll("\\\n", " ").replace(/\$[({](\w+)[)}]/g, (_, name: string) => {
        pending.push(`$${name}`);
        return name === "MAKE" ? "make" : (value(name) ?? "");
      });
      for (const line of target.startsWith("$") ? [] : expanded.split("\n")) {
        const words = line
          .replace(/^-?include |^[^:]*:/, "")
          .split(/\s+/)
          .filter(Boolean);
        if (/^\s/.test(line)) await this.script(line.replace(/^[\s@+-]+/, ""), cwd);
        else if (target !== "include") pending.push(...words);
        else for (const word of words) await this.#make(posix.join(cwd, word), targets, cwd);
      }
    }
  }
}

/** `read` gives a file as it was before the change, since the change must not decide what counts. */
export async function calledBy(
  commands: readonly string[],
  read: (path: string) => Promise<string | undefined>,
): Promise<Called> {
  const follower = new Follower(read);
  for (const command of commands) await follower.script(command, ".");
  return follower.called;
}
