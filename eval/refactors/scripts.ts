import { join } from "node:path";
import { transformSync } from "esbuild";
import { shellQuote } from "../../packages/host/src/index.ts";
import { readFiles } from "../packages.ts";
import type { Files } from "../refactor.ts";

export const probeCommand = (name: string): string =>
  `node ${shellQuote(join(import.meta.dirname, "..", "probes", name))}`;

/** The JavaScript files whose code, apart from comments, still holds `leftover`. */
export function stillHolding(folder: string, paths: RegExp, leftover: RegExp): Files {
  const faultIn = (text: string) => {
    try {
      const found = leftover.exec(
        transformSync(text, { minifyWhitespace: true, legalComments: "none" }).code,
      );
      return found && `still has \`${found[0]}\``;
    } catch {
      return "does not parse";
    }
  };
  return Object.fromEntries(
    readFiles(folder, paths).flatMap(([path, text]) => {
      const fault = faultIn(text);
      return fault ? [[path, fault]] : [];
    }),
  );
}
