/** One thing that a compiler or linter says is wrong. */
export interface Finding {
  /** From the top of the repository. */
  path: string;
  /** Absent when it is about the whole file. */
  line?: number;
  /** With the tool's rule or code, and without its position, so that it reads the same after lines have moved. */
  message: string;
  /** The file cannot be parsed, which may hide every other finding. */
  syntax?: boolean;
}

/** The repository that a command ran in. */
export interface Where {
  /** Absolute folders that stand for its top. */
  roots: readonly string[];
  /** Its tracked paths. */
  files: ReadonlySet<string>;
  /** The command itself. If it starts with `cd web &&`, paths are looked for there first. */
  command?: string;
}
