const testPath =
  /(^|\/)(tests?|specs?|__tests__)\/|[._-](test|spec)s?\.\w+$|(^|\/)test([_-][^/]*)?\.\w+$|Tests?\.\w+$/;
const skip =
  /\b(it|test|describe|suite|context)(\.\w+)*?\.(skip|skipIf|runIf|todo|only|fixme)\b|\bx(it|test|describe)\s*\(|\b(skip|todo):(?!\s*(false|null|undefined|\d))|\b(this|t)\.[sS]kip\w*\(|@(pytest\.mark\.(skip|xfail)|unittest\.skip|Disabled|Ignore)|\bpytest\.skip\(|#\[ignore/g;
const testCase =
  /(?<![.\w])[xf]?(it|test)(\.\w+)*\s*\(|\b(t|Deno|QUnit)\.test\(|\bdef test_|\bfunc Test|#\[(\w+::)?test\b|@Test\b/g;

// Strings are matched too, so that a glob or a URL in one does not pass for the start of a comment.
const slashComment = /("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`)|\/\/.*|\/\*[\s\S]*?\*\//g;
const hashComment = /"{3}[\s\S]*?"{3}|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|#.*/g;

export const isTestFile = (path: string): boolean => testPath.test(path);

/** Rust keeps unit tests in the files that they test. */
export const mayHoldTests = (path: string): boolean => isTestFile(path) || path.endsWith(".rs");

/** Signs in a change to one file that a green suite now proves less. */
export function weakenedTests(path: string, before = "", after = ""): string[] {
  const comment = /\.(py|rb|sh|exs?)$/.test(path) ? hashComment : slashComment;
  const count = (text: string, pattern: RegExp) => text.replace(comment, "$1").match(pattern)?.length ?? 0;
  const gain = (pattern: RegExp) => count(after, pattern) - count(before, pattern);
  const [skipped, removed] = [gain(isTestFile(path) ? skip : /#\[ignore/g), -gain(testCase)];
  return [
    ...(skipped > 0 ? [`It newly skips tests in ${path} (${skipped} added).`] : []),
    ...(removed > 0 ? [`It deleted tests from ${path} (${removed} fewer).`] : []),
  ];
}
