import { refused, shellQuote } from "@muster/host";
import type { Repository } from "../repository/repository.ts";
import type { QueueEvent } from "./submission.ts";

/** A ref that the queue moves. A branch is shared with people, so it is checked for what they did to it. */
export class LandingRef {
  readonly #repo: Repository;
  readonly #ref: string;
  readonly #name: string;
  readonly #isBranch: boolean;
  readonly #guard: string | undefined;
  readonly #onEvent: ((event: QueueEvent) => void) | undefined;
  #lastPut: string | undefined;
  #lastSeen: string | undefined;

  constructor(
    repo: Repository,
    ref: string,
    options: { guardRef?: string; onEvent?: (event: QueueEvent) => void },
  ) {
    this.#repo = repo;
    this.#ref = ref;
    this.#name = ref.replace(/^refs\/heads\//, "");
    this.#isBranch = this.#name !== ref;
    this.#guard = this.#isBranch ? options.guardRef : undefined;
    this.#onEvent = options.onEvent;
  }

  async tip(): Promise<string> {
    const tip = await this.#repo.refs.read(this.#ref);
    if (tip) return tip;
    const last = (await this.#landed()) ?? this.#lastSeen ?? "<commit>";
    const restore = this.#isBranch ? "git branch" : "git update-ref";
    throw refused(
      `${this.#name} was deleted, so nothing can land on it. Restore it with \`${restore} ${shellQuote(this.#name)} ${last}\`, then run \`muster resume\`.`,
    );
  }

  /** The tip, if the ref can be built on. */
  async check(): Promise<string> {
    if (!this.#isBranch) return this.tip();
    // Read before the tip, which moves first, so that a landing in between cannot look like a rewind.
    const landed = await this.#landed();
    const tip = await this.tip();
    await this.#requireNoCheckout();
    if (landed && !(await this.#repo.isAncestor(landed, tip))) {
      throw refused(
        `The branch ${this.#name} was rewound or rewritten, and lacks work that had landed. That work is safe at ${landed}. Put it back with \`git branch -f ${shellQuote(this.#name)} ${landed}\` (the branch is now at ${tip}), then run \`muster resume\`.`,
      );
    }
    const expected = [landed, this.#lastSeen].filter(Boolean);
    if (expected.length > 0 && !expected.includes(tip)) {
      const message = `The branch ${this.#name} was moved to ${tip.slice(0, 12)} from outside the run. Its commits are kept, and tasks land on top of them.`;
      this.#onEvent?.({ kind: "moved", ids: [], message });
    }
    this.#lastSeen = tip;
    return tip;
  }

  /** False if the ref is no longer at `from`. */
  async move(from: string, to: string): Promise<boolean> {
    if (this.#isBranch) await this.#requireNoCheckout();
    // The guard comes second: after a crash in between, the branch is ahead of it, which is harmless.
    const guard = this.#guard ? [{ ref: this.#guard, to }] : [];
    if (!(await this.#repo.refs.swap({ ref: this.#ref, from, to }, ...guard))) return false;
    this.#lastPut = to;
    this.#lastSeen = to;
    return true;
  }

  async #landed(): Promise<string | undefined> {
    return this.#guard ? this.#repo.refs.read(this.#guard) : this.#lastPut;
  }

  async #requireNoCheckout(): Promise<void> {
    const folder = await this.#repo.checkedOutAt(this.#ref);
    if (folder === undefined) return;
    throw refused(
      `The branch ${this.#name} is checked out at ${folder}, and moving it would disturb the files there. Leave it with \`git -C ${shellQuote(folder)} switch --detach\`, then run \`muster resume\`.`,
    );
  }
}
