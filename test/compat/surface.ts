// What a build offers its users, as lists of lines. A later build may add lines, and may lose none.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { startBuild } from "../support/any-build.ts";
import { makeScratch, projectRoot } from "../support/scratch.ts";

const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));

/** Each key, type and listed value that a JSON Schema allows. */
function* allowedBy(schema, path) {
  for (const type of [schema.type ?? []].flat()) yield `${path}: ${type}`;
  for (const value of schema.enum ?? (schema.const === undefined ? [] : [schema.const]))
    yield `${path} = ${value}`;
  for (const choice of [schema.anyOf, schema.oneOf, schema.allOf].flat())
    if (choice) yield* allowedBy(choice, path);
  if (schema.items) yield* allowedBy(schema.items, `${path}[]`);
  if (schema.additionalProperties) yield* allowedBy(schema.additionalProperties, `${path}.*`);
  for (const [key, inner] of Object.entries(schema.properties ?? {})) {
    yield `${path}.${key}`;
    yield* allowedBy(inner, `${path}.${key}`);
  }
}

async function commandsOf(cli, scratch) {
  const help = async (...command) => (await startBuild(cli, scratch, [...command, "--help"]).done).stdout;
  // Names of values are prose; whether there is one, and whether it may be left out or repeated, is not.
  const shape = (text) => text.replace(/([<[])[\w-]+/g, "$1");
  const flagsIn = (name, text) =>
    [...text.matchAll(/^ {2}(?:(-\w), )?(--[\w-]+)( [<[]\S+)?/gm)].flatMap(([, short, long, value = ""]) =>
      [short ?? [], long].flat().map((flag) => `${name} ${flag}${shape(value)}`),
    );
  const top = await help();
  const lines = flagsIn("muster", top);
  const commands = [...top.matchAll(/^ {2}([a-z-]+)(?:\|\S+)? \[options\]((?: [<[]\S+)*)/gm)];
  const helps = await Promise.all(commands.map(([, name]) => help(name)));
  for (const [i, [, name, operands]] of commands.entries()) {
    const places = operands.split(" ").slice(1);
    lines.push(
      name,
      // An operand that may be repeated may also be given once.
      ...places.flatMap((operand, at) =>
        (operand.includes("...") ? ["", "..."] : [""]).map((more) => `${name} operand ${at + 1}${more}`),
      ),
    );
    lines.push(...flagsIn(name, helps[i]));
  }
  return lines;
}

async function toolsOf(cli, { dir, env }) {
  const fromCli = createRequire(join(projectRoot, "apps", "cli", "package.json"));
  const sdk = (path) => fromCli(`@modelcontextprotocol/sdk/client/${path}.js`);
  const client = new (sdk("index").Client)({ name: "surface", version: "1" });
  await client.connect(
    new (sdk("stdio").StdioClientTransport)({ command: process.execPath, args: [cli, "mcp"], cwd: dir, env }),
  );
  const { tools } = await client.listTools().finally(() => client.close());
  return tools.flatMap(({ name, inputSchema }) => [...allowedBy(inputSchema, name)]);
}

function membersOf(value) {
  const names = [];
  for (let at = value; at && at !== Object.prototype; at = Object.getPrototypeOf(at))
    names.push(...Object.getOwnPropertyNames(at));
  return names.map((name) => `${name}: ${typeof value[name]}`);
}

async function libraryOf(entry, { dir, env }) {
  const library = await import(pathToFileURL(entry).href);
  const board = library.openBoard({ cwd: dir, env });
  const error = await board.get(1).catch((thrown) => thrown);
  return [
    ...Object.entries(library).map(([name, value]) => `${name}: ${typeof value}`),
    ...membersOf(board).map((member) => `Board.${member}`),
    ...(error instanceof library.MusterError
      ? membersOf(error).map((member) => `MusterError.${member}`)
      : []),
  ];
}

/** The surface of the built checkout at `root`, found through its package.json as a user's tools would. */
export async function surfaceOf(root) {
  const { bin, exports } = readJson(root, "package.json");
  const cli = join(root, bin.muster);
  const schemas = join(root, exports["./schemas/*"], "..");
  const scratch = makeScratch();
  try {
    const parts = {
      entryPoints: Object.keys(exports),
      commands: await commandsOf(cli, scratch),
      schemas: readdirSync(schemas).flatMap((name) => [...allowedBy(readJson(schemas, name), name)]),
      tools: await toolsOf(cli, scratch),
      library: await libraryOf(join(root, exports["."].default), scratch),
    };
    return Object.fromEntries(
      Object.entries(parts).map(([part, lines]) => [part, [...new Set(lines)].sort()]),
    );
  } finally {
    scratch.remove();
  }
}

/** The routes in the release's source. A server cannot be asked for its list, so the test tries each. */
export const routesIn = (source) => [
  "GET /",
  ...[...source.matchAll(/^ +\.(get|post)\("(\/[^"]*)"/gm)].map(
    ([, method, path]) => `${method.toUpperCase()} /api${path}`,
  ),
];
