import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import {
  CallToolRequestSchema,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
} from "@modelcontextprotocol/sdk/types.js";
import { clientTools } from "@muster/engine";
import { explainSystemError, messageOf } from "@muster/host";
import type { Command } from "commander";
import { z } from "zod";
import { contextOf } from "../../invocation/context.ts";
import { canAsk } from "../../terminal/prompt.ts";
import { stopOnSignals } from "../../terminal/signals.ts";

const INSTRUCTIONS = `This is a Muster task board, which other agents and people may be using at the same time.
To work on a task, take it with task_claim and renew the lease with task_heartbeat before it ends.
Commit the work in a git worktree of your own, then report with TaskOutput and the commit's id: it lands only if it
passes the checks. Give back a task that you will not finish with task_release.`;

const READING = ["task_list", "task_get"];

/** Standard output belongs to the protocol. The process ends once its input has, and its calls are answered. */
export async function serve(command: Command, version: string): Promise<void> {
  const { board, cwd, warn } = contextOf(command);
  const { yes } = command.opts<{ yes?: boolean }>();
  const stopper = stopOnSignals();
  // The SDK's low-level server, since the tools come with their own schemas and check their own input.
  const server = new Server(
    { name: "muster", version },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  const clientName = () => server.getClientVersion()?.name.trim() || "mcp";
  const tools = clientTools({ board, cwd, env: process.env, ...stopper, yes, clientName });

  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: tools.map(({ name, description, schema }) => {
      const { $schema: _, ...inputSchema } = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
      return { name, description, inputSchema, annotations: { readOnlyHint: READING.includes(name) } };
    }),
  }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, request) => {
    const tool = tools.find(({ name }) => name === params.name);
    if (!tool) {
      const names = tools.map(({ name }) => name).join(", ");
      throw new McpError(
        ErrorCode.InvalidParams,
        `There is no tool "${params.name}". The tools are ${names}.`,
      );
    }
    const signal = AbortSignal.any([request.signal, stopper.signal]);
    const result = await tool
      .run(params.arguments ?? {}, { callId: String(request.requestId), signal })
      .catch((error) => ({ text: messageOf(explainSystemError(error)), isError: true }));
    const { text, isError = false } = typeof result === "string" ? { text: result } : result;
    return { content: [{ type: "text", text }], isError };
  });
  server.onerror = (error) => warn(`An MCP message was dropped: ${error.message}`);
  stopper.signal.addEventListener("abort", () => process.stdin.destroy());
  if (canAsk()) warn("This command waits for an MCP client, which normally starts it. Ctrl-D ends it.");
  await server.connect(new StdioServerTransport());
}
