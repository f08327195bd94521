import { setImmediate } from "node:timers/promises";
import type { ImportGraph, ImportReader, Pause, SourceTree } from "./graph.ts";

interface Language {
  names: RegExp;
  load(tree: SourceTree, pause: Pause): Promise<ImportReader>;
}

const languages: Language[] = [
  {
    names: /\.(?:[cm]?[jt]s|[jt]sx|vue|svelte)$/,
    load: async (tree, pause) => (await import("./javascript/reader.ts")).javascriptReader(tree, pause),
  },
  { names: /\.pyi?$/, load: async (tree) => (await import("./python/reader.ts")).pythonReader(tree) },
];

const FILES_A_READ = 2000;
/** Each step along the imports costs a read. Past this depth it is cheaper to read all that is left. */
const MOST_STEPS = 24;
const BUSY_MS = 25;

const languageOf = (path: string) => languages.find(({ names }) => names.test(path));

/** Follows imports from `wanted` onward. `unread` holds the wanted files in no built-in language. */
export async function readImports(
  tree: SourceTree,
  wanted: readonly string[],
  signal?: AbortSignal,
): Promise<{ graph: ImportGraph; unread: string[] }> {
  const pause = pauser(signal);
  const readers = new Map<Language, ImportReader>();
  const known = new Map<string, string[]>();

  async function learn(paths: readonly string[]): Promise<void> {
    for (let start = 0; start < paths.length; start += FILES_A_READ) {
      await pause();
      const texts = await tree.read(paths.slice(start, start + FILES_A_READ));
      for (const [path, text] of texts) {
        const language = languageOf(path);
        if (!language) continue;
        const reader = readers.get(language) ?? (await language.load(tree, pause));
        readers.set(language, reader);
        known.set(path, [...new Set(await reader(path, text))].filter((other) => other !== path).sort());
        await pause();
      }
    }
  }

  const tracked = new Set(tree.files);
  const graph = new Map<string, string[]>();
  let next = [...new Set(wanted)].filter((path) => tracked.has(path) && languageOf(path));
  for (let step = 0; next.length > 0; step++) {
    if (step < MOST_STEPS) await learn(next);
    if (step === MOST_STEPS) await learn(tree.files.filter((path) => !known.has(path) && languageOf(path)));
    for (const path of next) graph.set(path, known.get(path) ?? []);
    const reached = new Set(next.flatMap((path) => graph.get(path) ?? []));
    next = [...reached].filter((path) => !graph.has(path) && languageOf(path));
  }
  return { graph, unread: wanted.filter((path) => !languageOf(path)) };
}

function pauser(signal: AbortSignal | undefined): Pause {
  let since = performance.now();
  return async () => {
    if (performance.now() - since > BUSY_MS) {
      await setImmediate();
      since = performance.now();
    }
    signal?.throwIfAborted();
  };
}
