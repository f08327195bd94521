import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { cliPath } from "./cli.ts";
import { projectRoot } from "./scratch.ts";

const fromCli = createRequire(join(projectRoot, "apps", "cli", "package.json"));

/** A module of the MCP SDK, which only the CLI depends on. */
export const sdk = (path) => fromCli(`@modelcontextprotocol/sdk/${path}`);

/** The SDK's client on a `muster mcp` of its own. Anything but protocol on standard output fails the test. */
export async function mcpClient(project, name, args = []) {
  const client = new (sdk("client/index.js").Client)({ name, version: "1" });
  const faults = [];
  client.onerror = (error) => faults.push(error);
  const server = {
    command: process.execPath,
    args: [cliPath, "mcp", ...args],
    cwd: project.dir,
    env: project.env,
  };
  await client.connect(new (sdk("client/stdio.js").StdioClientTransport)(server));
  onTestFinished(async () => {
    await client.close();
    expect(faults).toEqual([]);
  });
  const attempt = async (tool, input = {}) => {
    const { content, isError } = await client.callTool({ name: tool, arguments: input }, undefined, {
      timeout: 120_000,
    });
    return { text: content[0].text, isError };
  };
  return {
    client,
    attempt,
    async call(tool, input = {}) {
      const { text, isError } = await attempt(tool, input);
      expect(isError, text).toBe(false);
      return JSON.parse(text);
    },
    async refusal(tool, input = {}) {
      const { text, isError } = await attempt(tool, input);
      expect(isError, text).toBe(true);
      return text;
    },
  };
}
