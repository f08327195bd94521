import { call, type ScriptRequest } from "../../test/support/messages-server.ts";
import type { Files } from "../refactor.ts";

/** A model that plans one task, runs `command`, writes `files` and says that it is done, whatever it hears back. */
export const writing =
  (files: Files, command: string) =>
  ({ role, turn }: ScriptRequest) => {
    if (role === "lead") return turn === 0 ? call("task_create", { subject: "Refactor" }) : "Planned.";
    const writes = Object.entries(files).map(([path, content]) => call("write_file", { path, content }));
    if (turn === 0) return [call("bash", { command }), ...writes];
    return call("TaskOutput", { status: "completed", summary: "Done." });
  };
