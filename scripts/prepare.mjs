// npm runs this before it packs Muster, which it also does to install it from a git URL.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, lstatSync, mkdirSync, readdirSync, realpathSync, unlinkSync } from "node:fs";
import { basename, join } from "node:path";

const root = realpathSync(join(import.meta.dirname, ".."));
const { npm_config_global_prefix: prefix, npm_execpath: client = "", _PACOTE_NO_PREPARE_ } = process.env;
const { npm_config_omit: omitted = "" } = process.env;

/**
 * During `npm install -g <git URL>`, npm links its temporary clone into the prefix, unpacks the package through
 * that link and then deletes the clone. A real folder in the link's place keeps the files.
 */
function replaceLinkToClone() {
  if (!prefix || !basename(root).startsWith("git-clone")) return;
  const installed = join(prefix, "lib", "node_modules", "muster");
  if (!existsSync(installed) || !lstatSync(installed).isSymbolicLink()) return;
  if (realpathSync(installed) !== root) return;
  unlinkSync(installed);
  mkdirSync(installed);
  // The link also took the place of the optional dependency that npm had unpacked.
  const optional = join("node_modules", "@ast-grep");
  if (!existsSync(join(root, optional)) || omitted.includes("optional")) return;
  for (const name of readdirSync(join(root, optional)))
    cpSync(realpathSync(join(root, optional, name)), join(installed, optional, name), { recursive: true });
}

// pnpm runs this after each install in a checkout, where building is `npm run setup`'s job.
// For a git URL npm runs it twice, and only the second time, for packing, counts.
if (!basename(client).startsWith("pnpm") && !_PACOTE_NO_PREPARE_) {
  // These would make the set-up's own install global, or only pretended.
  const inherited = /^npm_config_(global|location|prefix|global_prefix|local_prefix|dry_run|json)$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !inherited.test(name)));
  const { status } = spawnSync(process.execPath, [join(root, "scripts", "setup.mjs")], {
    env,
    stdio: "inherit",
  });
  if (status === 0) replaceLinkToClone();
  process.exitCode = status ?? 1;
}
