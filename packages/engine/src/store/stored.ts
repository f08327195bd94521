import { invalid, MusterError, messageOf } from "@muster/host";
import { z } from "zod";

/** A board or a transaction: whatever can read a side file. */
export interface Reader {
  readFile(relativePath: string): string | undefined;
}

export interface Writer extends Reader {
  writeFile(relativePath: string, text: string): void;
}

export const STATE_VERSION = 1;
const versioned = z.object({ version: z.number() });

export class DamagedFile extends MusterError {
  constructor(path: string, cause: string) {
    const otherwise = path.endsWith("/run.json") ? " Or set the run aside with `muster doctor --fix`." : "";
    super(
      "invalid",
      `The board's ${path} is damaged: ${cause}. Restore or correct the file, then try again.${otherwise}`,
    );
  }
}

export function readStored<S extends z.ZodType>(
  from: Reader,
  path: string,
  schema: S,
): z.output<S> | undefined {
  const text = from.readFile(path);
  if (text === undefined) return undefined;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new DamagedFile(path, messageOf(error));
  }
  const version = versioned.safeParse(value).data?.version ?? STATE_VERSION;
  if (version > STATE_VERSION) {
    throw invalid(
      `The board's ${path} has format version ${version}, and this Muster reads up to ${STATE_VERSION}. Upgrade Muster.`,
    );
  }
  const result = schema.safeParse(value);
  if (!result.success) throw new DamagedFile(path, z.prettifyError(result.error));
  return result.data;
}

export function writeStored(to: Writer, path: string, value: object): void {
  to.writeFile(path, `${JSON.stringify({ version: STATE_VERSION, ...value }, null, 2)}\n`);
}
