// A checkpoint is a tar file: a manifest, git packs, and each file of the board gzipped by itself, so that
// only what changed is compressed again.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { errorCode, invalid, MusterError, makeFolder, oneLine, syncFolder } from "@muster/host";
import { z } from "zod";

/** The archive is laid out as in version 1, but holds state that a Muster of that version cannot read. */
const VERSION = 2;
const MANIFEST = "muster-checkpoint.json";
const commit = z.string().regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/);

const manifestSchema = z.object({
  version: z.literal([1, VERSION]),
  runId: z.string().regex(/^[\w-]+$/),
  finished: z.boolean(),
  /** The commit whose history a clone must supply. */
  base: commit,
  branch: z.string(),
  refs: z.record(z.string(), commit),
  /** Tasks that were being worked on. Their claims stay behind. */
  claimed: z.array(z.number()),
  /** The lengths of the event log and the ledger, which only grow, and a digest of the log's end. */
  mark: z.object({ events: z.int().nonnegative(), ledger: z.int().nonnegative(), tail: z.string() }),
  /** The SHA-256 of every other entry, by name. */
  entries: z.record(z.string(), z.string()),
});
export type Manifest = z.output<typeof manifestSchema>;

export interface Entry {
  data: Buffer;
  digest: string;
}

export const entryOf = (data: Buffer): Entry => ({
  data,
  digest: createHash("sha256").update(data).digest("hex"),
});

export const damaged = (file: string, cause: string): MusterError =>
  invalid(`The checkpoint ${file} is damaged: ${cause}. Nothing was changed. Use another copy of it.`);

/** Replaces `file`, whole or not at all. */
export async function writeArchive(
  file: string,
  about: Omit<Manifest, "version" | "entries">,
  entries: ReadonlyMap<string, Entry>,
): Promise<void> {
  const pack = (await import("tar-stream")).default.pack();
  const digests = Object.fromEntries([...entries].map(([name, { digest }]) => [name, digest]));
  const add = (name: string, data: Buffer | string) =>
    new Promise<void>((resolve, reject) => {
      pack.entry({ name }, data, (error) => (error ? reject(error) : resolve())).on("error", reject);
    });
  // Each waiting entry is a stream of its own, so the next is added only once the last has been taken.
  const fill = async () => {
    await add(MANIFEST, JSON.stringify({ version: VERSION, ...about, entries: digests }));
    for (const [name, { data }] of entries) await add(name, data);
    pack.finalize();
  };
  makeFolder(dirname(file));
  // One name, since writers take turns: a killed one then leaves no pile of large files.
  const staged = join(dirname(file), `.${basename(file)}.tmp`);
  fs.rmSync(staged, { force: true });
  try {
    const output = fs.createWriteStream(staged, { flags: "wx", mode: 0o600, highWaterMark: 1 << 20 });
    // A failure to add reaches the pipeline, whose error names the cause.
    fill().catch((error) => pack.destroy(error));
    await pipeline(pack, output);
    const handle = await fs.promises.open(staged, "r+");
    await handle.sync().finally(() => handle.close());
    fs.renameSync(staged, file);
  } finally {
    fs.rmSync(staged, { force: true });
  }
  syncFolder(dirname(file));
}

function parseManifest(file: string, text: string): Manifest {
  const value: unknown = JSON.parse(text);
  const newer = z.object({ version: z.number().gt(VERSION) }).safeParse(value);
  if (newer.success) {
    throw invalid(
      `The checkpoint ${file} has format version ${newer.data.version}, and this Muster reads up to ${VERSION}. Upgrade Muster.`,
    );
  }
  return manifestSchema.parse(value);
}

/** Reads and checks a whole checkpoint, in memory. Nothing is extracted by the names that it holds. */
export async function readArchive(
  file: string,
): Promise<{ manifest: Manifest; entries: Map<string, Buffer> }> {
  const foreign = invalid(`${file} is not a Muster checkpoint. Give a file that --checkpoint wrote.`);
  const extract = (await import("tar-stream")).default.extract();
  const source = fs.createReadStream(file).on("error", (error) => extract.destroy(error));
  source.pipe(extract);
  const entries = new Map<string, Buffer>();
  let manifest: Manifest | undefined;
  let recognised = false;
  try {
    for await (const entry of extract) {
      const { name } = entry.header;
      recognised ||= name === MANIFEST;
      if (!recognised) throw foreign;
      const chunks: Buffer[] = [];
      for await (const chunk of entry) chunks.push(chunk);
      if (manifest) entries.set(name, Buffer.concat(chunks));
      else manifest = parseManifest(file, Buffer.concat(chunks).toString());
    }
  } catch (error) {
    if (errorCode(error) === "ENOENT") throw invalid(`There is no checkpoint at ${file}. Check the path.`);
    if (error instanceof MusterError || errorCode(error) === "EACCES") throw error;
    throw recognised ? damaged(file, "it cannot be read to its end") : foreign;
  } finally {
    source.destroy();
  }
  if (!manifest) throw foreign;
  for (const name of new Set([...Object.keys(manifest.entries), ...entries.keys()])) {
    const data = entries.get(name);
    if (!data || entryOf(data).digest !== manifest.entries[name])
      throw damaged(file, `${oneLine(name)} is missing or altered`);
  }
  return { manifest, entries };
}
