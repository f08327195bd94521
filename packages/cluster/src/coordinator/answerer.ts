import { type FrameOf, PIECE } from "../protocol/frames.ts";

type Reply = Pick<FrameOf<"reply">, "text" | "more">;

/** Answers one delivery's calls. Each is carried out once, however often it arrives. */
export class Answerer {
  readonly #answer: (request: string) => Promise<string>;
  readonly #longest: number;
  readonly #calls = new Map<number, { reply?: Reply }>();
  readonly #arriving = new Map<number, string>();
  readonly #leaving = new Map<number, string>();
  #settled = 0;

  /** `answer` never rejects. A request is cut off at `longest` characters, and so fails to parse. */
  constructor(answer: (request: string) => Promise<string>, longest: number) {
    this.#answer = answer;
    this.#longest = longest;
  }

  /** Undefined for a repeat of a call that is still being carried out, or whose reply has arrived. */
  async reply({ seq, settled, body }: FrameOf<"call">): Promise<Reply | undefined> {
    this.#settled = Math.max(this.#settled, settled);
    for (const old of this.#calls.keys()) if (old < this.#settled) this.#calls.delete(old);
    if (seq < this.#settled || this.#calls.has(seq)) return this.#calls.get(seq)?.reply;
    const call: { reply?: Reply } = {};
    this.#calls.set(seq, call);
    call.reply = await this.#carryOut(body);
    return call.reply;
  }

  async #carryOut(body: FrameOf<"call">["body"]): Promise<Reply> {
    const { id } = body;
    if (body.kind === "more") return this.#nextPiece(id, this.#leaving.get(id) ?? "");
    const before = this.#arriving.get(id) ?? "";
    const request = before.length > this.#longest ? before : before + body.text;
    if (body.kind === "piece") {
      this.#arriving.set(id, request);
      return { text: "", more: false };
    }
    this.#arriving.delete(id);
    return this.#nextPiece(id, await this.#answer(request));
  }

  #nextPiece(id: number, rest: string): Reply {
    const more = rest.length > PIECE;
    if (more) this.#leaving.set(id, rest.slice(PIECE));
    else this.#leaving.delete(id);
    return { text: rest.slice(0, PIECE), more };
  }
}
