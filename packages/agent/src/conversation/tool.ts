import { errorCode, MusterError, messageOf } from "@muster/host";
import { z } from "zod";
import { readJsonText } from "../json/json-text.ts";

export type ToolResult =
  | string
  | {
      text: string;
      isError?: boolean;
      /** Ends the agent's turn with this JSON value. */
      end?: unknown;
    };

export interface ToolContext {
  callId: string;
  signal: AbortSignal;
}

export interface Tool {
  name: string;
  description: string;
  schema: z.ZodType;
  /** Changes files. */
  mutates?: boolean;
  /** Safe to run again when a crash cut it off. */
  repeatable?: boolean;
  run(input: unknown, context: ToolContext): Promise<ToolResult>;
}

export interface ToolDefinition<S extends z.ZodType> extends Omit<Tool, "schema" | "run"> {
  schema: S;
  run(input: z.output<S>, context: ToolContext): ToolResult | Promise<ToolResult>;
}

/** Faults of the machine, which no other input from the model would avoid. */
const machineFaults = new Set(["ENOSPC", "EDQUOT", "EIO", "EMFILE", "ENFILE", "ENOMEM"]);

function isTheModelsToFix(error: unknown): boolean {
  if (!(error instanceof Error) || ("fatal" in error && error.fatal === true)) return false;
  const code = errorCode(error) ?? "";
  if (machineFaults.has(code) || machineFaults.has(errorCode(error.cause) ?? "")) return false;
  // ERR_INVALID_ARG_VALUE is what Node makes of a path with a NUL byte.
  return error instanceof MusterError || /^(E[A-Z0-9]+|ERR_FS_\w+|ERR_INVALID_ARG_VALUE)$/.test(code);
}

/** A tool that parses its input, and answers with an error result whatever the model can put right. */
export function defineTool<S extends z.ZodType>(tool: ToolDefinition<S>): Tool {
  let shape: unknown;
  return {
    ...tool,
    async run(input, context) {
      shape ??= z.toJSONSchema(tool.schema, { io: "input", unrepresentable: "any" });
      try {
        const parsed = tool.schema.safeParse(readJsonText(input, shape));
        if (!parsed.success) {
          return { text: `Invalid input for ${tool.name}:\n${z.prettifyError(parsed.error)}`, isError: true };
        }
        return await tool.run(parsed.data, context);
      } catch (error) {
        context.signal.throwIfAborted();
        if (!isTheModelsToFix(error)) throw error;
        return { text: messageOf(error), isError: true };
      }
    },
  };
}
