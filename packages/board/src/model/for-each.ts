/** How a fan-out finds its files and cuts them into children. */
export interface ForEach {
  files: string | string[];
  matching?: string;
  from?: string;
  order?: "imports";
  edges?: string;
  batch?: number | "auto";
}

/** The `files` of a fan-out that has only `from`. */
export const ALL_FILES = ".";

export const isOrdered = (forEach: ForEach | undefined): boolean => Boolean(forEach?.order ?? forEach?.edges);

/** Every command that a task makes Muster run. */
export function commandsOf(task: { run?: string; accept?: string[]; forEach?: ForEach }): string[] {
  const { run, accept = [], forEach } = task;
  return [run || [], accept, forEach?.from ?? [], forEach?.edges ?? []].flat();
}

/** In words, without its commands. */
export function describeForEach({ files, matching, from, order, edges, batch = 1 }: ForEach): string {
  const named = from && files === ALL_FILES ? "" : [files].flat().join(", ");
  return [
    [
      named,
      from && (named ? "with findings" : "the files with findings"),
      matching && `matching /${matching}/`,
    ]
      .filter(Boolean)
      .join(" "),
    batch === "auto" ? "as many at a time as possible" : batch > 1 && `${batch} at a time`,
    (order || edges) && "imported files first",
  ]
    .filter(Boolean)
    .join(", ");
}
