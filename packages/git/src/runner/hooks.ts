/** The events that Muster's git commands can raise. */
const EVENTS = ["reference-transaction", "post-index-change", "post-checkout", "pre-push", "pre-auto-gc"];

/** Hooks that are defined in config ignore `core.hooksPath`. */
export const noHooks = ["core.hooksPath=/dev/null", ...EVENTS.map((event) => `hook.${event}.enabled=false`)];

/** Git 2.54 has such hooks, but can switch them off only by name. This command lists them. */
export const LIST_HOOKS = ["config", "-z", "--name-only", "--get-regexp", "^hook\\..+\\.event$"];

export const hookSwitchEnv = { MUSTER_HOOK_ENABLED: "false" };

/** Unlike `-c`, `--config-env` takes a name that holds `=`. */
export const hookSwitches = (keys: string[]): string[] =>
  [...new Set(keys)].map((key) => `--config-env=${key.replace(/event$/, "enabled")}=MUSTER_HOOK_ENABLED`);
