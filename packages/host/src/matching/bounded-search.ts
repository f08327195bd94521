// A regular expression can backtrack for years, and nothing interrupts it on the thread where it runs.
import { once } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import { invalid, messageOf } from "../basics/errors.ts";
import { clip, oneLine } from "../basics/text.ts";
import { showRawBytes } from "../files/file-names.ts";

export interface Searched {
  name: string;
  text: string;
}

export interface SearchOptions {
  /** Try each line by itself, and find up to this many in a file. Otherwise the whole text is tried once. */
  lines?: number;
  signal?: AbortSignal;
}

export interface Found extends Searched {
  /** The matching lines, counted from 0. */
  lines: number[];
}

const BATCH_CHARACTERS = 500_000;
const BATCH_FILES = 200;
/** The longest that a search may hold up the rest of the process. */
const TURN_MS = 100;
/** Time is counted in ticks, so that a process that was stopped is not taken for a slow one. */
const TICK_MS = 100;
const TICKS_PER_FILE = 30;
const CHARACTERS_PER_TICK = 100_000;
const TICKS_IN_ALL = 600;

/** As source text, since it runs both here and on another thread. */
const SEARCH = `(pattern, text, most) => {
  if (!most) return pattern.test(text) ? [0] : [];
  const lines = text.split("\\n");
  if (lines.at(-1) === "") lines.pop();
  const found = [];
  for (let i = 0; i < lines.length && found.length < most; i++) if (pattern.test(lines[i])) found.push(i);
  return found;
}`;
const ON_THREAD = `import("node:worker_threads").then(({ parentPort }) =>
  parentPort.on("message", (job) => parentPort.postMessage((${SEARCH})(...job))));`;

type QuickSearch = (pattern: RegExp, files: Searched[], most: number) => number[][];
let quickSearch: Promise<QuickSearch> | undefined;

/** Searches on this thread, and gives the results for as many files as one turn allows. */
async function loadQuickSearch(): Promise<QuickSearch> {
  const { createContext, Script } = await import("node:vm");
  const context = createContext();
  new Script(`search = ${SEARCH}`).runInContext(context);
  const script = new Script(
    "for (const { text } of job.files) job.done.push(search(job.pattern, text, job.most))",
  );
  return (pattern, files, most) => {
    const done: number[][] = [];
    context.job = { pattern, files, most, done };
    try {
      script.runInContext(context, { timeout: TURN_MS });
    } catch {
      // The rest goes to a thread, which also reports whatever went wrong.
    }
    context.job = undefined;
    return done;
  };
}

/** Searches on a thread that can be ended. */
async function startSlowSearch(pattern: RegExp, { lines = 0, signal }: SearchOptions) {
  const { Worker } = await import("node:worker_threads");
  const worker = new Worker(ON_THREAD, { eval: true, execArgv: [] });
  await once(worker, "online");
  const late = new AbortController();
  let [ticks, limit] = [0, Number.POSITIVE_INFINITY];
  const timer = setInterval(() => {
    if (signal?.aborted || (limit < Number.POSITIVE_INFINITY && ++ticks > limit)) late.abort();
  }, TICK_MS);
  return {
    async search({ name, text }: Searched): Promise<number[]> {
      limit = Math.min(TICKS_IN_ALL, ticks + TICKS_PER_FILE + text.length / CHARACTERS_PER_TICK);
      worker.postMessage([pattern, text, lines]);
      try {
        return (await once(worker, "message", { signal: late.signal }))[0];
      } catch (error) {
        signal?.throwIfAborted();
        const fault = late.signal.aborted ? "takes too long" : `fails (${messageOf(error)})`;
        throw invalid(
          `The search for /${oneLine(clip(pattern.source, 300))}/ ${fault} on ${oneLine(showRawBytes(name))}. ` +
            "Simplify the pattern: a repeat inside a repeat, as in (\\w+\\s*)+, is the usual cause.",
        );
      } finally {
        limit = Number.POSITIVE_INFINITY;
      }
    },
    async end() {
      clearInterval(timer);
      await worker.terminate();
    },
  };
}

async function* inBatches(files: AsyncIterable<Searched> | Iterable<Searched>): AsyncGenerator<Searched[]> {
  let [batch, size]: [Searched[], number] = [[], 0];
  for await (const file of files) {
    size += file.text.length;
    if (batch.push(file) < BATCH_FILES && size < BATCH_CHARACTERS) continue;
    yield batch;
    [batch, size] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

/** Plain text that every match holds. Most files lack it, and finding that out costs far less than a search. */
function requiredText({ source, ignoreCase }: RegExp): string {
  if (ignoreCase || source.includes("|")) return "";
  return /^(?:\^|\\b)*([\w ]+)(?![?*{])/.exec(source)?.[1] ?? "";
}

/** The files that match, in order. A search that would not end throws an `invalid` error that names pattern and file. */
export async function* boundedSearch(
  given: RegExp,
  files: AsyncIterable<Searched> | Iterable<Searched>,
  options: SearchOptions = {},
): AsyncGenerator<Found> {
  const pattern = new RegExp(given.source, given.flags.replace(/[gy]/g, ""));
  const required = requiredText(pattern);
  quickSearch ??= loadQuickSearch();
  const quick = await quickSearch;
  let slow: Awaited<ReturnType<typeof startSlowSearch>> | undefined;
  try {
    for await (const batch of inBatches(files)) {
      await nextTurn();
      options.signal?.throwIfAborted();
      const likely = batch.filter(({ text }) => text.includes(required));
      const done = likely.length === 0 ? [] : quick(pattern, likely, options.lines ?? 0);
      for (const [i, file] of likely.entries()) {
        let lines = done[i];
        if (!lines) {
          slow ??= await startSlowSearch(pattern, options);
          lines = await slow.search(file);
        }
        if (lines.length > 0) yield { ...file, lines: [...lines] };
      }
    }
  } finally {
    await slow?.end();
  }
}
