import { posix } from "node:path";
import { COMPILER_KEYS, isViteConfiguration } from "./parts.ts";

const WHOLE_FILES = [
  /^(jest|vitest|playwright|cypress|karma|ava|wdio|eslint|stylelint|babel)\.(config|conf|workspace|setup)\.[\w.]+$/,
  /^\.(mocharc|eslintrc|nycrc|c8rc|taprc|stylelintrc|oxlintrc|babelrc|swcrc|jshintrc)(\.\w+)?$/,
  /^([tj]sconfig(\.[\w.-]+)?\.json|biome\.jsonc?|tslint\.json|mocha\.opts|\.eslintignore|\.flowconfig)$/,
  /^\.?(pytest\.ini|tox\.ini|mypy\.ini|ruff\.toml|flake8|pylintrc|coveragerc|pyrightconfig\.json|noxfile\.py)$/,
  /^\.?(golangci\.\w+|staticcheck\.conf|clippy\.toml|nextest\.toml|rubocop(_todo)?\.yml|rspec|standard\.yml)$/,
  /^(checkstyle[\w-]*\.xml|junit-platform\.properties|testng\.xml|phpunit\.xml(\.dist)?|phpstan\.neon|\.clang-tidy)$/,
  /^(muster\.config\.json|\.pre-commit-config\.yaml|\.shellcheckrc)$/,
];

const PARTS: Record<string, RegExp> = {
  "package.json": /^(jest|mocha|ava|tap|nyc|c8|eslintConfig|eslintIgnore|xo|standard|stylelint|babel)$/,
  ".npmrc": /^(script-shell|shell-emulator|ignore-scripts|enable-pre-post-scripts|if-present|node-options)$/,
  "pyproject.toml": /^tool\.(pytest|mypy|ruff|pylint|pyright|ty|coverage|flake8|tox)\b/,
  "setup.cfg": /^(tool:pytest|mypy|flake8|pylint|pycodestyle|coverage)\b/,
  "conftest.py": /^(collect_ignore|(async )?def pytest_)/,
  "Cargo.toml": /^((workspace\.)?lints|profile\.test|test$)/,
  "pom.xml": /surefire|failsafe|compiler|checkstyle|jacoco|spotbugs|pmd|skipTests/,
  "build.gradle": /^test\b|^tasks.*([tT]est|Compile)|^(checkstyle|jacoco|spotbugs|pmd|compileJava)/,
};

/** Whether a file configures tests, linters or a compiler: as a whole, or in the parts whose names match. */
export function configurationIn(path: string): true | RegExp | undefined {
  if (/(^|\/)(node_modules|vendor|(__)?fixtures?(__)?|testdata)\//.test(path)) return undefined;
  const name = posix.basename(path).replace(/\.kts$/, "");
  if (WHOLE_FILES.some((pattern) => pattern.test(name)) || path.endsWith(".cargo/config.toml")) return true;
  if (Object.hasOwn(PARTS, name)) return PARTS[name];
  if (isViteConfiguration(path)) return /^test$/;
  // A tsconfig may extend a file of any name.
  return /\.jsonc?$/.test(name) ? COMPILER_KEYS : undefined;
}
