import { MusterError } from "@muster/host";
import { describeCycle } from "./graph.ts";

export class CycleError extends MusterError {
  /** Tasks that each wait for the next, ending with the first again. */
  readonly ids: readonly number[];

  constructor(ids: readonly number[]) {
    super(
      "invalid",
      `Tasks would wait for each other in a cycle: ${describeCycle(ids)}. Remove one of these dependencies.`,
    );
    this.ids = ids;
  }
}
