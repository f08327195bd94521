import type { NewEvent } from "@muster/board";
import { clip, plural } from "@muster/host";
import type { FrameOf } from "../protocol/frames.ts";

/** A worker that misses this many roll calls has left. */
const MISSED_CALLS = 8;
/** Time for workers to answer before the run says that there are none. */
const FIRST_CALLS = 2;

declare module "@muster/board" {
  interface EventFields {
    "worker.joined": { worker: string };
    "worker.left": { worker: string };
    "worker.lost": { worker: string };
    "redis.lost": unknown;
    "redis.back": unknown;
  }
}

interface Listener {
  emit(event: NewEvent): void;
  warn(message: string): void;
}

/** Who answers the roll call. It only informs the user: BullMQ decides who gets a job. */
export class Roster {
  readonly #version: string;
  readonly #address: string;
  readonly #listener: Listener;
  readonly #present = new Map<string, { name: string; missed: number }>();
  readonly #refused = new Set<string>();
  #callsUnanswered = 0;

  constructor(version: string, address: string, listener: Listener) {
    this.#version = version;
    this.#address = address;
    this.#listener = listener;
  }

  hear({ from, version, slots, ...frame }: FrameOf<"present">): void {
    const name = clip(frame.name, 80);
    if (version === this.#version) {
      if (!this.#present.has(from))
        this.#listener.emit({
          event: "worker.joined",
          worker: name,
          message: `${name}, ${plural(slots, "slot")}`,
        });
      this.#present.set(from, { name, missed: 0 });
    } else if (!this.#refused.has(from)) {
      this.#refused.add(from);
      this.#listener.warn(
        `The worker ${name} was refused: it runs Muster ${clip(version, 80)}, and this run ${this.#version}. Install the same version on both.`,
      );
    }
  }

  /** Notes one roll call. `inNeed` is whether any job has no worker. */
  called(inNeed: boolean): void {
    for (const [id, worker] of this.#present) {
      if (++worker.missed < MISSED_CALLS) continue;
      this.#present.delete(id);
      this.#listener.emit({ event: "worker.left", worker: worker.name, message: worker.name });
    }
    if (this.#present.size > 0) this.#callsUnanswered = 0;
    else if (inNeed && ++this.#callsUnanswered === FIRST_CALLS) {
      this.#listener.emit({
        event: "run.waiting",
        message: `waiting for a worker, since none is connected. Start one: muster worker --redis ${this.#address}`,
      });
    }
  }
}
