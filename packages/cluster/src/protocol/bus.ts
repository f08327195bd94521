import { randomBytes } from "node:crypto";
import type { RedisAddress } from "@muster/engine";
import { errorCode, invalid, messageOf, refused } from "@muster/host";
import { Redis, type RedisOptions } from "ioredis";
import { type Frame, frameSchema } from "./frames.ts";

const PING_MS = 5000;
const UNANSWERED_PINGS = 3;

function optionsOf({ host, port, db, username, password, tls }: RedisAddress, isClosed: () => boolean) {
  return {
    host,
    port,
    db,
    username,
    password,
    tls: tls ? { servername: /^[\d.]+$|:/.test(host) ? undefined : host } : undefined,
    lazyConnect: true,
    // BullMQ requires this: its commands wait for a lost connection to come back.
    maxRetriesPerRequest: null,
    // BullMQ copies these options for connections of its own, which must give up with the rest.
    retryStrategy: (tries: number) => (isClosed() ? null : Math.min(tries * 100, 1000)),
    disconnectTimeout: 100,
  } satisfies RedisOptions;
}

function explain(error: unknown, { shown, password }: RedisAddress): Error {
  const text = messageOf(error) || errorCode(error) || "no reason was given";
  const cause = password ? text.replaceAll(password, "[redacted]") : text;
  if (/NOAUTH|WRONGPASS|invalid password/.test(text)) {
    const fault = password ? "refused the password" : "wants a password";
    return invalid(
      `Redis at ${shown} ${fault}. Muster never stores it: give the URL with its password in MUSTER_REDIS_URL.`,
    );
  }
  const remedy = /certificate/i.test(text)
    ? "To trust a private authority, name its certificate in NODE_EXTRA_CA_CERTS."
    : "Check that it is running, and that the URL starts with rediss:// exactly if it uses TLS.";
  return refused(`Redis at ${shown} cannot be used: ${cause}. ${remedy}`);
}

function connect(client: Redis): Promise<void> {
  return new Promise((resolve, reject) => {
    // The event has the cause, where the promise only says that the connection closed.
    client.on("error", reject);
    client.connect().then(resolve, reject);
  });
}

/** A cut cable closes no socket, so a connection that stays silent is made again. */
function watch(client: Redis): NodeJS.Timeout {
  let unanswered = 0;
  const answered = () => {
    unanswered = 0;
  };
  return setInterval(() => {
    if (client.status !== "ready") answered();
    else if (unanswered++ < UNANSWERED_PINGS) client.ping().then(answered, answered);
    else client.stream.destroy();
  }, PING_MS);
}

function parseFrame(text: string): Frame | undefined {
  try {
    return frameSchema.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}

/** One process's connection to Redis. It passes frames by publish and subscribe, so any of them may be lost. */
export class Bus {
  /** The channel that only this process hears. */
  readonly inbox = `muster:inbox:${randomBytes(12).toString("hex")}`;
  /** The channel that every worker hears. Channels span a server's databases, so it names one. */
  readonly everyWorker: string;
  readonly redis: Redis;
  readonly #listener: Redis;
  #closed = false;
  #pings: NodeJS.Timeout[] = [];

  private constructor(address: RedisAddress) {
    this.everyWorker = `muster:workers:${address.db}`;
    const options = optionsOf(address, () => this.#closed);
    this.redis = new Redis(options);
    this.#listener = new Redis(options);
  }

  /** Fails if the first connection does. Later ones are tried for ever. */
  static async open(address: RedisAddress, role: "coordinator" | "worker"): Promise<Bus> {
    const bus = new Bus(address);
    try {
      await Promise.all([connect(bus.redis), connect(bus.#listener)]);
      await bus.#listener.subscribe(bus.inbox, ...(role === "worker" ? [bus.everyWorker] : []));
    } catch (error) {
      bus.close();
      throw explain(error, address);
    }
    bus.#pings = [bus.redis, bus.#listener].map(watch);
    return bus;
  }

  get online(): boolean {
    return this.redis.status === "ready" && this.#listener.status === "ready";
  }

  listen(hear: (frame: Frame) => void): void {
    this.#listener.on("message", (_channel: string, text: string) => {
      const frame = parseFrame(text);
      if (frame) hear(frame);
    });
  }

  /** How many processes heard it. Undefined while Redis is away. */
  async send(channel: string, frame: Frame): Promise<number | undefined> {
    if (!this.online) return undefined;
    return this.redis.publish(channel, JSON.stringify(frame)).catch(() => undefined);
  }

  close(): void {
    this.#closed = true;
    for (const timer of this.#pings) clearInterval(timer);
    this.redis.disconnect();
    this.#listener.disconnect();
  }
}
