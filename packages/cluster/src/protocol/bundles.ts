import { GitError, type Repository } from "@muster/git";
import { MusterError } from "@muster/host";

const MEGABYTE = 1024 * 1024;
/** Below this, objects are stored loose, as `git fetch` does, so that packs do not pile up. */
const FEW_OBJECTS = 100;

export class BundleTooLarge extends MusterError {
  constructor(limit: number) {
    super("refused", `its git data is over the limit of ${limit} MB for one bundle`);
  }
}

/** The objects of `wants` that `haves` lack, as a thin pack in base64. `limit` is in MB. */
export async function makeBundle(
  repo: Repository,
  { wants, haves }: { wants: readonly string[]; haves: readonly string[] },
  limit: number,
): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  await repo.runner.run(["pack-objects", "--revs", "--thin", "--delta-base-offset", "--stdout", "-q"], {
    input: `${[...wants, ...haves.map((id) => `^${id}`)].join("\n")}\n`,
    consume(chunk) {
      chunks.push(chunk);
      size += chunk.length;
      return size <= limit * MEGABYTE;
    },
  });
  if (size > limit * MEGABYTE) throw new BundleTooLarge(limit);
  return Buffer.concat(chunks).toString("base64");
}

/** Stores a worker's bundle. Git checks every object's form, and that all which it points at is there. */
export async function receiveEdits(repo: Repository, bundle: string, limit: number): Promise<void> {
  const input = Buffer.from(bundle, "base64");
  if (input.length > limit * MEGABYTE) throw new BundleTooLarge(limit);
  await repo.git(["unpack-objects", "--strict", "-q"], { input });
}

/** Stores a coordinator's bundle. Old histories hold objects that a strict check refuses, so hashes must do. */
export async function receiveHistory(repo: Repository, bundle: string): Promise<void> {
  const input = Buffer.from(bundle, "base64");
  try {
    // Only the strict mode writes a commit after its files, so that a crash cannot leave half of one.
    if (input.readUInt32BE(8) < FEW_OBJECTS) {
      await repo.git(["unpack-objects", "--strict", "-q"], { input });
      return;
    }
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
  }
  await repo.git(["index-pack", "--stdin", "--fix-thin"], { input });
}
