import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { makeFolder, tryLock } from "@muster/host";
import PQueue from "p-queue";

const POLL_MS = 100;

/** Where long checks say how they are doing. */
export const notesFolder = (boardDir: string): string => join(boardDir, "state", "running");

/** What keeps a board's commands on one machine apart, whichever process starts them. */
export class Turns {
  readonly #folder: string;
  readonly #slots = new Set<number>();
  readonly #line = new PQueue({ concurrency: 1 });

  constructor(boardDir: string) {
    this.#folder = join(boardDir, "state", "commands", encodeURIComponent(hostname()));
  }

  /** Runs `work` with the lowest number that no running command has. */
  async inSlot<T>(work: (slot: number) => Promise<T>): Promise<T> {
    for (let slot = 0; ; slot++) {
      if (this.#slots.has(slot)) continue;
      this.#slots.add(slot);
      let release: (() => void) | undefined;
      try {
        release = await this.#take(`slot-${slot}`);
        if (release) return await work(slot);
      } finally {
        release?.();
        this.#slots.delete(slot);
      }
    }
  }

  /** Waits until no other serial command runs, first come first served. Returns what ends the turn. */
  alone(signal: AbortSignal): Promise<() => void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const giveUp = () => reject(signal.reason);
      signal.addEventListener("abort", giveUp, { once: true });
      const hold = async () => {
        let release: (() => void) | undefined;
        try {
          while (!signal.aborted && !release)
            release = (await this.#take("serial")) ?? (await sleep(POLL_MS, undefined));
          signal.removeEventListener("abort", giveUp);
          if (!signal.aborted) await new Promise<void>((end) => resolve(end));
        } finally {
          release?.();
        }
      };
      this.#line.add(hold).catch(reject);
    });
  }

  async #take(name: string): Promise<(() => void) | undefined> {
    makeFolder(this.#folder);
    const lock = await tryLock(join(this.#folder, `${name}.lock`));
    return lock.held ? lock.release : undefined;
  }
}
