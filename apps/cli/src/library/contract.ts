// Never loaded. The type checker fails here when `api.ts` and the code behind it part ways.
import type { Task, TaskFields, TaskOutput } from "@muster/board";
import type { GivenSettings, Plan, PlanPreview, RunResult } from "@muster/engine";
import type * as Api from "./api.ts";
import type * as Library from "./index.ts";

/** `Part` fits `Whole` and names no field that `Whole` lacks. */
type Within<Part extends Whole & Record<Exclude<keyof Part, keyof Whole>, never>, Whole> = Part;

/** `Whole` has every field of `Part`, with a type that fits. */
type Provides<Whole extends Part & Record<Exclude<keyof Part, keyof Whole>, never>, Part> = Whole;

/** A fan-out's `files` are filled in as it is read. */
type Read<Given> = Omit<Given, "forEach"> & { forEach?: Api.ForEach & { files: string | string[] } };

export type Contract = [
  Within<Omit<typeof Library, "MusterError">, Omit<typeof Api, "MusterError">>,
  Provides<Library.MusterError, Api.MusterError>,
  Within<Api.Settings, GivenSettings>,
  Within<Read<Api.TaskFields>, TaskFields>,
  Within<Omit<Api.Plan, "tasks">, Omit<Plan, "tasks">>,
  Within<Read<Api.PlanTask>, Plan["tasks"][number]>,
  Within<Api.TaskOutput, TaskOutput>,
  Provides<Task, Read<Omit<Api.Task, "autoBatch">>>,
  Provides<PlanPreview, Omit<Api.Proposal, "tasks">>,
  Provides<RunResult, Api.RunResult>,
];
