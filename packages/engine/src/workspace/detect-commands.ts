import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { z } from "zod";

export interface DetectedCommands {
  verify?: string;
  setup?: string;
  /** The project's own tool is not installed. */
  warning?: string;
}

type Read = (path: string) => Promise<string | undefined>;

const manifestSchema = z.object({
  packageManager: z.string().optional(),
  scripts: z.object({ test: z.string().optional() }).optional(),
});

function parseManifest(text: string) {
  try {
    return manifestSchema.safeParse(JSON.parse(text.replace(/^\uFEFF/, ""))).data;
  } catch {
    return undefined;
  }
}

async function nodeCommands(
  has: (path: string) => boolean,
  read: Read,
): Promise<DetectedCommands | undefined> {
  const manifest = parseManifest((await read("package.json")) ?? "");
  const test = manifest?.scripts?.test;
  if (!test || test.includes("no test specified")) return undefined;
  const uses = (name: string, lockfile: string) =>
    has(lockfile) || manifest.packageManager?.startsWith(`${name}@`);
  if (uses("pnpm", "pnpm-lock.yaml")) {
    // pnpm refuses to freeze a lockfile that is not there.
    const flag = has("pnpm-lock.yaml") ? "--frozen-lockfile" : "--no-lockfile";
    return { verify: "pnpm test", setup: `pnpm install ${flag}` };
  }
  if (uses("yarn", "yarn.lock")) {
    return {
      verify: "yarn test",
      setup: `yarn install ${has(".yarnrc.yml") ? "--immutable" : "--frozen-lockfile"}`,
    };
  }
  return { verify: "npm test", setup: has("package-lock.json") ? "npm ci" : "npm install --no-package-lock" };
}

async function pythonCommands(files: readonly string[], read: Read): Promise<DetectedCommands | undefined> {
  const configs = await Promise.all(["pyproject.toml", "setup.cfg", "tox.ini"].map(read));
  const tested =
    configs.some((text) => text?.includes("pytest")) ||
    files.some((path) => /(^|\/)(pytest\.ini|conftest\.py|test_[^/]*\.py|[^/]*_test\.py)$/.test(path));
  if (!tested) return undefined;
  if (files.includes("uv.lock")) return { verify: "uv run pytest", setup: "uv sync --frozen" };
  if (files.includes("poetry.lock")) return { verify: "poetry run pytest", setup: "poetry install" };
  return { verify: "python3 -m pytest" };
}

async function usualCommands(files: readonly string[], read: Read): Promise<DetectedCommands> {
  const has = (path: string) => files.includes(path);
  const node = await nodeCommands(has, read);
  if (node) return node;
  if (has("Cargo.toml")) return { verify: "cargo test", setup: "cargo fetch" };
  if (has("go.mod")) return { verify: "go test ./...", setup: "go mod download" };
  const makefile = ["GNUmakefile", "makefile", "Makefile"].find(has);
  const recipes = (makefile && (await read(makefile))) || "";
  const make = (...targets: string[]) => {
    const target = targets.find((name) => new RegExp(`^${name}\\s*:(?!=)`, "m").test(recipes));
    return target && `make ${target}`;
  };
  const verify = make("test", "check");
  if (verify) return { verify, setup: make("setup", "deps", "bootstrap") };
  return (await pythonCommands(files, read)) ?? {};
}

/** What runs the same tests without the project's package manager. */
const substitutes: Record<string, string> = {
  pnpm: "npm test",
  yarn: "npm test",
  uv: "python3 -m pytest",
  poetry: "python3 -m pytest",
};

/** A project's usual test and set-up commands, from its files and the programs on `env`'s PATH. */
export async function detectCommands(
  files: readonly string[],
  read: Read,
  env: NodeJS.ProcessEnv = process.env,
): Promise<DetectedCommands> {
  const usual = await usualCommands(files, read);
  const [program] = usual.verify?.split(" ") ?? [];
  if (!program || env.PATH?.split(delimiter).some((folder) => existsSync(join(folder, program))))
    return usual;
  const missing = `This project uses ${program}, which is not on the PATH`;
  const verify = substitutes[program];
  if (!verify) return { ...usual, warning: `${missing}. Install it, or \`${usual.verify}\` will fail.` };
  return {
    verify,
    warning:
      `${missing}, so verify is \`${verify}\`, with the dependencies that are already installed. ` +
      `Better, install ${program} and set ${JSON.stringify(usual)} in the config.`,
  };
}
