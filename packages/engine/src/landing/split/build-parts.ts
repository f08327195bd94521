// Gives each part commits of its own, and enough company to pass `verify`.

import { type Repository, transplant } from "@muster/git";
import { refused } from "@muster/host";
import type { CheckRecord } from "../../model/check-record.ts";
import type { CheckResult } from "../../workspace/shell.ts";
import type { SyncParts } from "../sync/rebuild.ts";
import { guessesFor } from "./by-owners.ts";
import { below, join, type Part, type Piece, stack } from "./parts.ts";

export interface Built {
  on: Part | undefined;
  start: string;
  tip: string;
  /** Each commit of the run's branch, with its copy and the files that the copy changes. */
  copies: Map<string, { commit: string; files: string[] }>;
  check?: CheckRecord;
}

/** The part's pieces, with those of one commit made one again. */
function commitsOf(part: Part, pieces: readonly Piece[]): Piece[] {
  const commits = new Map<string, Piece>();
  for (const piece of part.pieces.flatMap((at) => pieces[at] ?? []))
    commits.set(piece.commit, {
      ...piece,
      files: (commits.get(piece.commit)?.files ?? []).concat(piece.files),
    });
  return [...commits.values()];
}

export class PartBuilder {
  readonly warnings: string[] = [];
  readonly #services: SyncParts;
  readonly #repo: Repository;
  readonly #base: string;
  readonly #pieces: readonly Piece[];
  /** Each change of the arrangement builds all parts again, so copies and checks are remembered. */
  readonly #copies = new Map<string, { commit: string; conflicts: string[] }>();
  readonly #checks = new Map<string, CheckResult | undefined>();

  constructor(services: SyncParts, base: string, pieces: readonly Piece[]) {
    this.#services = services;
    this.#repo = services.landings.repo;
    this.#base = base;
    this.#pieces = pieces;
  }

  /** A part that fails alone needs code that the graph does not show, so it gets more company until it passes. */
  async buildAll(first: Part[]): Promise<Map<Part, Built>> {
    for (let parts = stack(first); ; parts = stack(parts)) {
      const outcome = await this.#build(parts);
      if (outcome instanceof Map) return outcome;
      const { failed, reason } = outcome;
      const at = parts.indexOf(failed);
      const found = failed.owners && (await this.#findCompany(failed, parts));
      const lacking = found ?? parts.slice(0, at).filter((part) => !below(failed).has(part));
      const neighbour = parts[at + 1] ?? parts[at - 1];
      if (!neighbour) throw refused(`The run's branch fails as a whole, so no branch was made: ${reason}.`);
      const remedy =
        lacking.length > 0 ? "was stacked on the parts before it" : `was joined with ${neighbour.name}`;
      const need = found && `needs ${found.map(({ name }) => name).join(" and ")}`;
      this.warnings.push(`${failed.name} ${need ?? remedy}, since otherwise ${reason}.`);
      for (const part of lacking) failed.needs.add(part);
      if (lacking.length === 0) parts = join(parts, failed, neighbour);
    }
  }

  async #build(parts: readonly Part[]): Promise<Map<Part, Built> | { failed: Part; reason: string }> {
    const built = new Map<Part, Built>();
    for (const part of parts) {
      const on = parts.findLast((other) => below(part).has(other));
      const start = (on && built.get(on)?.tip) ?? this.#base;
      const copies: Built["copies"] = new Map();
      let tip = start;
      for (const piece of commitsOf(part, this.#pieces)) {
        const { commit, conflicts } = await this.#copy(piece, tip, part.owners !== undefined);
        if (conflicts.length > 0) return { failed: part, reason: `it conflicts in ${conflicts.join(", ")}` };
        tip = commit;
        copies.set(piece.commit, { commit, files: piece.files });
      }
      const check = await this.#verify(tip, part.name);
      if (check && !check.record.ok) return { failed: part, reason: check.reason };
      built.set(part, { on, start, tip, copies, check: check?.record });
    }
    return built;
  }

  /** Owners share no file, so their pieces need no merge, whose guesses at renames could move a file. */
  async #copy(piece: Piece, onto: string, byFile: boolean) {
    const { runner, commits } = this.#repo;
    const { commit, message, author, files } = piece;
    const key = JSON.stringify([commit, onto, files]);
    const write = (tree: string) => commits.write(tree, [onto], message, author, commits.signs);
    const copy =
      this.#copies.get(key) ??
      (byFile
        ? { commit: await write(await transplant(runner, onto, [piece])), conflicts: [] }
        : await this.#repo.replay(commit, onto, message, author));
    this.#copies.set(key, copy);
    return copy;
  }

  async #verify(commit: string, name: string): Promise<CheckResult | undefined> {
    const { run, verifier } = this.#services;
    const { tree } = await this.#repo.commits.read(commit);
    if (verifier.hasVerify && !this.#checks.has(tree)) {
      await run.emit({ event: "split.verifying", message: name });
      this.#checks.set(tree, await verifier.verifyCommit(this.#base, commit));
    }
    return this.#checks.get(tree);
  }

  /** Tries the likeliest other owners' parts first, so that the rest can go on standing alone. */
  async #findCompany(failed: Part, parts: readonly Part[]): Promise<Part[] | undefined> {
    const { runner, commits } = this.#repo;
    for (const guess of guessesFor(failed, parts, this.#pieces)) {
      const together = [failed, ...guess];
      const places = new Set(
        together.flatMap((part) => [part, ...below(part)]).flatMap((part) => part.pieces),
      );
      const tree = await transplant(
        runner,
        this.#base,
        this.#pieces.filter((_piece, at) => places.has(at)),
      );
      const trial = await commits.write(tree, [this.#base], "Trial of a split\n");
      if ((await this.#verify(trial, together.map(({ name }) => name).join("+")))?.record.ok) return guess;
    }
    return undefined;
  }
}
