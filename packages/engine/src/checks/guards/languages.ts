/** `c` stands for the other languages with braces and `//`, and `shell` for the others with `#`. */
export type Language = "js" | "python" | "go" | "rust" | "java" | "ruby" | "c" | "shell";

const extensions: [Language, RegExp][] = [
  ["js", /\.([cm]?[jt]s|[jt]sx|vue|svelte|astro)$/],
  ["python", /\.pyi?$/],
  ["go", /\.go$/],
  ["rust", /\.rs$/],
  ["java", /\.(java|kts?|scala|groovy)$/],
  ["ruby", /\.(rb|rake)$/],
  ["c", /\.(cs|c|cc|cpp|h|hpp|swift|php|dart)$/],
  ["shell", /\.(sh|bash|bats|exs?)$/],
];

export const languageOf = (path: string): Language | undefined =>
  extensions.find(([, pattern]) => pattern.test(path))?.[0];

const testPath =
  /(^|\/)(tests?|specs?|__tests__)\/|[._-](test|spec)s?\.\w+$|(^|\/)test(s|[_-][^/]*)?\.\w+$|Tests?\.\w+$/;

export const isTestFile = (path: string): boolean => testPath.test(path);
