import { follow, inFolder, isWithin } from "../folders.ts";
import type { Tsconfig } from "./tsconfigs.ts";

const OUTPUT_FOLDER =
  /^_?(?:dist|distribution|build|lib|out|output|es|esm|cjs|mjs|umd|commonjs|module|types|typings|dts|es\d+)(?:[-_.].*)?$/;
const OUTPUT_ENDING = /(?:\.(?:d|min|es|esm|esm-bundler|cjs|umd|module|modern|dev|prod))*\.[cm]?[jt]sx?$/;
const SOURCE_FOLDERS = ["src", "source", "lib", ""];

/**
 * Where the source of an untracked build output of the package in `folder` may be, likeliest first and
 * without an extension: `dist/esm/a.mjs` gives `src/esm/a`, then `src/a`.
 */
export function builtFrom(output: string, folder: string, configs: readonly Tsconfig[]): string[] {
  const stem = output.replace(OUTPUT_ENDING, "");
  const usual = SOURCE_FOLDERS.map((source) => follow(folder, source));
  const declared = configs.flatMap(({ outDirs, rootDir }) =>
    outDirs
      .filter((outDir) => outDir !== "" && isWithin(outDir, stem))
      .flatMap((outDir) =>
        (rootDir === undefined ? usual : [rootDir]).map((root) =>
          follow(root, `.${stem.slice(outDir.length)}`),
        ),
      ),
  );
  if (!isWithin(folder, stem)) return declared;

  const parts = stem.slice(inFolder(folder, "").length).split("/");
  const guessed: string[] = [];
  while (OUTPUT_FOLDER.test(parts[0] ?? "")) {
    parts.shift();
    guessed.push(...usual.map((source) => follow(source, parts.join("/"))));
  }
  return [...declared, ...guessed];
}
