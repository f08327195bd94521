import { Paused } from "@muster/host";
import { type Admission, type Fault, isOpening } from "./meter-protocol.ts";

const SEVERAL = 3;

/** Tells a request that is at fault from an account or endpoint that rejects whatever it is sent. */
export class Rejections {
  readonly #accounts = new Map<string, Set<string>>();

  /** Notes how a request ended. Returns a pause once several agents' openings have met the same rejection. */
  note(request: Admission, fault: Fault | undefined): Paused | undefined {
    if (!isOpening(request)) return undefined;
    if (!fault) this.#accounts.clear();
    if (fault?.kind !== "rejected") return undefined;
    const complaint = fault.message.replace(/\breq_[\w-]+/g, "");
    const accounts = (this.#accounts.get(complaint) ?? new Set<string>()).add(request.account);
    this.#accounts.set(complaint, accounts);
    if (accounts.size < SEVERAL) return undefined;
    return new Paused(
      "credentials",
      `The API rejected the first request of ${accounts.size} agents in the same way: ${fault.message}. ` +
        "Check the account, ANTHROPIC_BASE_URL and the model, then resume.",
    );
  }
}
