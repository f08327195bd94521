const testPath =
  /(^|\/)(tests?|specs?|__tests__)\/|[._-](test|spec)s?\.\w+$|(^|\/)test([_-][^/]*)?\.\w+$|Tests?\.\w+$/;
const skip =
  /\b(it|test|describe|suite|context)\.(skip|todo|only)\b|\bx(it|test|describe)\s*\(|\bskip:\s*true|\b(this|t)\.[sS]kip\w*\(|@(pytest\.mark\.(skip|xfail)|unittest\.skip|Disabled|Ignore)|\bpytest\.skip\(|#\[ignore/;
const testCase = /\b[xf]?(it|test)(\.\w+)*\s*\(|\bdef test_|\bfunc Test|#\[(\w+::)?test\]|@Test\b/;

export const isTestFile = (path: string): boolean => testPath.test(path);

/** Signs in one test file's diff that a green suite now proves less. */
export function weakenedTests(path: string, diff: string): string[] {
  const lines = diff.split("\n");
  const gain = (pattern: RegExp) =>
    lines.reduce(
      (sum, line) => sum + (pattern.test(line) ? Number(line[0] === "+") - Number(line[0] === "-") : 0),
      0,
    );
  const [skipped, removed] = [gain(skip), -gain(testCase)];
  return [
    ...(skipped > 0 ? [`It newly skips tests in ${path} (${skipped} added).`] : []),
    ...(removed > 0 ? [`It deleted tests from ${path} (${removed} fewer).`] : []),
  ];
}
