export interface Entry {
  mode: string;
  id: string;
}

/** A folder's entries by raw name. */
export type Tree = ReadonlyMap<string, Entry>;

export const FOLDER = "40000";
export const GITLINK = "160000";
const MODES = new Set([FOLDER, GITLINK, "100644", "100755", "120000"]);

export const isFile = (entry: Entry | undefined): boolean => entry?.mode.startsWith("100") ?? false;
export const isSame = (a: Entry | undefined, b: Entry | undefined): boolean =>
  a?.id === b?.id && a?.mode === b?.mode;

/** Undefined for a tree that today's git would not write, such as one with a name twice or a group-writable mode. */
export function parseTree(bytes: Buffer, idBytes: number): Tree | undefined {
  const tree = new Map<string, Entry>();
  const text = bytes.toString("latin1");
  for (let at = 0; at < text.length; ) {
    const [space, end] = [text.indexOf(" ", at), text.indexOf("\0", at)];
    const [mode, name] = [text.slice(at, space), text.slice(space + 1, end)];
    at = end + 1 + idBytes;
    if (end <= space + 1 || at > text.length || !MODES.has(mode) || name.includes("/") || tree.has(name))
      return undefined;
    tree.set(name, { mode, id: bytes.toString("hex", end + 1, at) });
  }
  return tree;
}

/** In git's order, where a folder sorts as if its name ended in a slash. */
export function sortTree(tree: Tree): Tree {
  const key = ([name, { mode }]: [string, Entry]) => (mode === FOLDER ? `${name}/` : name);
  return new Map([...tree].sort((a, b) => (key(a) < key(b) ? -1 : 1)));
}

export function formatTree(sorted: Tree): Buffer {
  let size = 0;
  for (const [name, { mode, id }] of sorted) size += mode.length + name.length + 2 + id.length / 2;
  const bytes = Buffer.alloc(size);
  let at = 0;
  for (const [name, { mode, id }] of sorted) {
    at += bytes.write(`${mode} ${name}\0`, at, "latin1");
    at += bytes.write(id, at, "hex");
  }
  return bytes;
}
