import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, relative, resolve } from "node:path";
import { REDIS_VARIABLE, readRedisUrl } from "../model/redis-address.ts";
import type { Settings } from "../model/settings.ts";

const credential = /^(ANTHROPIC_|MUSTER_REDIS_URL$|MUSTER_LIVE_API_KEY$)/;
/** These would lead a command in a worktree back to the user's checkout or board. */
const pointsHome =
  /^(GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX)|MUSTER_DIR|INIT_CWD|OLDPWD|npm_(package_|lifecycle_|config_local_prefix$).*)$/;
/** A shorter value is a placeholder, and masking it would garble ordinary text. */
const SHORTEST_SECRET = 8;

/** In a linked worktree, turbo would otherwise keep its cache in the user's checkout. */
export const worktreeDefaults = { TURBO_CACHE_DIR: ".turbo/cache" };

export const secretsOf = (env: NodeJS.ProcessEnv): string[] =>
  [
    env.ANTHROPIC_API_KEY,
    env.ANTHROPIC_AUTH_TOKEN,
    env.MUSTER_LIVE_API_KEY,
    readRedisUrl(env[REDIS_VARIABLE] ?? "")?.password,
  ].flatMap((value) => (value && value.length >= SHORTEST_SECRET ? value : []));

/** The caller's environment without model credentials, under any name, unless `passEnv` names them. */
export function commandEnvironment(
  env: NodeJS.ProcessEnv,
  passEnv: readonly string[] = [],
): NodeJS.ProcessEnv {
  const secrets = secretsOf(env);
  const hidden = (name: string, value = "") =>
    credential.test(name) || pointsHome.test(name) || secrets.some((secret) => value.includes(secret));
  return Object.fromEntries(
    Object.entries(env).filter(([name, value]) => passEnv.includes(name) || !hidden(name, value)),
  );
}

/** The `denyRead` paths. A relative one starts at the checkout, wherever Muster was started. */
export const deniedPaths = ({ denyRead = [] }: Settings, checkout: string): string[] =>
  denyRead.map((path) => resolve(checkout, path.replace(/^~(?=\/|$)/, homedir)));

/** Those of them that lie in the checkout, relative to it. Every worktree may hold a copy of each. */
export function hiddenInProject(settings: Settings, checkout: string): string[] {
  return deniedPaths(settings, checkout)
    .flatMap((path) => (existsSync(path) ? [path, realpathSync(path)] : path))
    .map((path) => relative(checkout, path))
    .filter((path) => path !== "" && path.split("/")[0] !== ".." && !isAbsolute(path));
}
