/** The tracked files of one commit. Each `read` may start a process, so ask for many paths at once. */
export interface SourceTree {
  files: readonly string[];
  read(paths: readonly string[]): Promise<Map<string, string>>;
}

/** From an importer to the tracked files that it imports. */
export type ImportGraph = ReadonlyMap<string, readonly string[]>;

/** Lets the event loop turn if it is due to, and throws once the work is cancelled. */
export type Pause = () => Promise<void>;

/** One language's way from a file's text to the tracked files that it imports. */
export type ImportReader = (path: string, text: string) => Promise<string[]>;
