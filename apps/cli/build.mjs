import { chmodSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const outdir = join(import.meta.dirname, "dist");
rmSync(outdir, { recursive: true, force: true });
await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: { muster: "src/main.ts" },
  outdir,
  bundle: true,
  // Each command loads only its own chunk, which keeps start-up short.
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  loader: { ".md": "text" },
  // The sandbox finds its helper binaries relative to its own files.
  external: ["@anthropic-ai/sandbox-runtime"],
  banner: {
    js: 'import { createRequire as bundleRequire } from "node:module"; const require = bundleRequire(import.meta.url);',
  },
  logLevel: "warning",
});
chmodSync(join(outdir, "muster.js"), 0o755);
