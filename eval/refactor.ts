export interface Pinned {
  name: string;
  version: string;
  integrity: string;
}

export type Files = Record<string, string>;

export interface Refactor {
  name: string;
  source: Pinned;
  /** They go in an ignored `node_modules`. */
  dependencies?: Pinned[];
  /** Paths of the package that its repository would not hold. */
  without?: string[];
  /** Laid over the package before the first commit. */
  added?: Files;
  /** It states all that the hidden checks demand, so that they hold no surprise. */
  goal: string;
  /** The tests that agents see. They pass before and after. */
  test: string;
  /** Hidden: what is left to do in each file of `folder`. On the original, this names the files of the job. */
  inspect(folder: string, original: string): Promise<Files>;
  /**
   * Hidden: a command that records behaviour in `observed.json`, under the file that is responsible for each part.
   * It must record the same before and after.
   */
  probe: string;
}
