import { join } from "node:path";
import { build } from "esbuild";

/**
 * Bundles the page into a flat folder, and returns the paths of the files that went in.
 * @param {string} outdir
 */
export async function buildDashboard(outdir) {
  const { metafile } = await build({
    absWorkingDir: import.meta.dirname,
    entryPoints: {
      index: "src/index.html",
      icon: "src/icon.svg",
      page: "src/main.tsx",
      style: "src/styles/index.css",
      "layout-worker": "src/graph/layout-worker.ts",
    },
    outdir,
    bundle: true,
    minify: true,
    metafile: true,
    target: "es2023",
    loader: { ".html": "copy", ".svg": "copy" },
    logLevel: "warning",
  });
  return Object.keys(metafile.inputs).map((path) => join(import.meta.dirname, path));
}
