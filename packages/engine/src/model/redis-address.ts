import { invalid } from "@muster/host";

export const REDIS_VARIABLE = "MUSTER_REDIS_URL";

export interface RedisAddress {
  host: string;
  port: number;
  db: number;
  tls: boolean;
  username?: string;
  password?: string;
  /** The URL without its password. Only this is ever printed or stored. */
  shown: string;
}

export const REDIS_FORM =
  "must look like redis://user:password@host:6379/0, or rediss:// for TLS, with any / ? # or % in the password percent-encoded";

export function readRedisUrl(text: string): RedisAddress | undefined {
  try {
    const url = new URL(text);
    // Any other part could be the rest of a password that was not encoded.
    if (!/^rediss?:$/.test(url.protocol) || !url.hostname || url.search || url.hash) return undefined;
    if (!/^(\/\d*)?$/.test(url.pathname)) return undefined;
    // redis-cli reads a lone name before the @ as the password.
    const [user, password] = url.password ? [url.username, url.password] : ["", url.username];
    return {
      host: url.hostname.replace(/^\[|\]$/g, ""),
      port: Number(url.port || 6379),
      db: Number(url.pathname.slice(1)),
      tls: url.protocol === "rediss:",
      username: decodeURIComponent(user) || undefined,
      password: decodeURIComponent(password) || undefined,
      shown: `${url.protocol}//${url.host}${url.pathname}`,
    };
  } catch {
    return undefined;
  }
}

function requireRedisUrl(text: string, source: string): RedisAddress {
  const address = readRedisUrl(text);
  if (address) return address;
  throw invalid(`${source} ${REDIS_FORM}.`);
}

/** The address to connect to. The environment supplies credentials, but only for the server that it names. */
export function redisAddress(url: string, env: NodeJS.ProcessEnv): RedisAddress {
  const address = requireRedisUrl(url, url === env[REDIS_VARIABLE] ? REDIS_VARIABLE : "--redis");
  if (address.password || !env[REDIS_VARIABLE]) return address;
  const { host, port, tls, username, password } = requireRedisUrl(env[REDIS_VARIABLE], REDIS_VARIABLE);
  const same = host === address.host && port === address.port && tls === address.tls;
  return same ? { ...address, username, password } : address;
}

/** Settings are stored, so they drop a URL's password. This carries it, where commands never see it. */
export function withRedisPassword(env: NodeJS.ProcessEnv, url: unknown): NodeJS.ProcessEnv {
  if (typeof url !== "string" || url === "") return env;
  return requireRedisUrl(url, "--redis").password ? { ...env, [REDIS_VARIABLE]: url } : env;
}
