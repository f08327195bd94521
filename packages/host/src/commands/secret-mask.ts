const MASK = "[redacted]";

/** Masks secrets in text that comes in pieces, one character to a byte. */
export class SecretMask {
  readonly #secrets: string[];
  #held = "";

  constructor(secrets: readonly string[]) {
    // Longest first, since one secret may begin with another.
    this.#secrets = secrets
      .filter(Boolean)
      .map((secret) => Buffer.from(secret).toString("latin1"))
      .sort((a, b) => b.length - a.length);
  }

  /** The masked text so far. An end that may be the start of a secret waits for the next piece. */
  push(piece: string): string {
    const text = this.#held + piece;
    const cut = this.#safeLength(text);
    this.#held = text.slice(cut);
    return this.#mask(text.slice(0, cut));
  }

  /** What `push` would give, without taking the piece. */
  peek(piece: string): string {
    const text = this.#held + piece;
    return this.#mask(text.slice(0, this.#safeLength(text)));
  }

  end(piece = ""): string {
    return this.#mask(this.#held + piece);
  }

  #safeLength(text: string): number {
    let cut = Math.max(0, text.length - (this.#secrets[0]?.length ?? 0));
    const begins = (end: string) => this.#secrets.some((secret) => secret !== end && secret.startsWith(end));
    while (cut < text.length && !begins(text.slice(cut))) cut++;
    for (const secret of this.#secrets) {
      const at = text.indexOf(secret, cut - secret.length + 1);
      if (at >= 0 && at < cut) cut = at;
    }
    return cut;
  }

  #mask(text: string): string {
    return this.#secrets.reduce((masked, secret) => masked.replaceAll(secret, MASK), text);
  }
}
