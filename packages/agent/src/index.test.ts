import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";

test("importing the package does not load the SDK", async () => {
  const { metafile } = await build({
    entryPoints: [join(import.meta.dirname, "index.ts")],
    bundle: true,
    packages: "external",
    format: "esm",
    platform: "node",
    write: false,
    metafile: true,
  });
  const imports = Object.values(metafile.outputs).flatMap((output) => output.imports);
  const sdk = imports.filter(({ path }) => path.startsWith("@anthropic-ai/sdk"));
  expect(sdk.map(({ kind }) => kind)).toEqual(["dynamic-import"]);
});
