import { delimiter, join, relative, sep } from "node:path";

const credential = /^(ANTHROPIC_|MUSTER_LIVE_API_KEY$)/;
/** These would lead a command in a worktree back to the user's checkout or board. */
const pointsHome =
  /^(GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX)|MUSTER_DIR|INIT_CWD|OLDPWD|npm_(package_|lifecycle_|config_local_prefix$).*)$/;
const searchPaths = ["PATH", "NODE_PATH", "PYTHONPATH", "VIRTUAL_ENV"];
/** A shorter value is a placeholder, and masking it would garble ordinary text. */
const SHORTEST_SECRET = 8;

export const secretsOf = (env: NodeJS.ProcessEnv): string[] =>
  [env.ANTHROPIC_API_KEY, env.ANTHROPIC_AUTH_TOKEN, env.MUSTER_LIVE_API_KEY].flatMap((value) =>
    value && value.length >= SHORTEST_SECRET ? value : [],
  );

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

/** Search paths into the user's checkout would test the user's code, so they are moved to the worktree. */
export function relocate(env: NodeJS.ProcessEnv, checkout: string, worktree: string): NodeJS.ProcessEnv {
  const moved = { ...env };
  for (const name of searchPaths) {
    const entries = env[name]?.split(delimiter).flatMap((entry) => {
      if (entry !== checkout && !entry.startsWith(checkout + sep)) return entry;
      const inWorktree = join(worktree, relative(checkout, entry));
      // A program that only the checkout has is still better than none.
      return name === "PATH" ? [inWorktree, entry] : inWorktree;
    });
    if (entries) moved[name] = entries.join(delimiter);
  }
  return moved;
}
