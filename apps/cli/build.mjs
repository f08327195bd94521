import { chmodSync, copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildDashboard } from "@muster/dashboard/build";
import { build } from "esbuild";
import { licencesOf } from "./licences.mjs";

const outdir = join(import.meta.dirname, "dist");
rmSync(outdir, { recursive: true, force: true });
const { metafile } = await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: { muster: "src/main.ts", index: "src/library/index.ts", schemas: "src/json-schemas.ts" },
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
  plugins: [
    {
      name: "exit-hook",
      setup: (bundler) =>
        bundler.onResolve({ filter: /^signal-exit$/ }, ({ importer }) =>
          importer.includes("/proper-lockfile/")
            ? { path: join(import.meta.dirname, "src", "exit-hook.cjs") }
            : undefined,
        ),
    },
  ],
  metafile: true,
  logLevel: "warning",
});
chmodSync(join(outdir, "muster.js"), 0o755);
copyFileSync(join(import.meta.dirname, "src", "library", "api.ts"), join(outdir, "index.d.ts"));
const inputs = [...Object.keys(metafile.inputs), ...(await buildDashboard(join(outdir, "dashboard")))];
writeFileSync(join(outdir, "LICENSES.txt"), licencesOf(inputs, import.meta.dirname));

const generator = join(outdir, "schemas.js");
const { schemas } = await import(pathToFileURL(generator).href);
rmSync(generator);
mkdirSync(join(outdir, "schemas"));
for (const [name, schema] of Object.entries(schemas)) {
  writeFileSync(join(outdir, "schemas", `${name}.json`), `${JSON.stringify(schema, null, 2)}\n`);
}
