import type { Workspace } from "../../workspace/workspace.ts";

/** Whether a model's commands may run before anyone has approved them. */
export const mayRunUnapproved = async ({ settings, shell }: Workspace): Promise<boolean> =>
  settings.leadBash === true || (await shell.sandbox()) !== undefined;
