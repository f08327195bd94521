import { expect, test } from "vitest";
import { type FailedTask, groupFailures } from "./failure-groups.ts";

const word = (n: number) => [...String(n)].map((digit) => "abcdefghij"[Number(digit)]).join("");
const check = (kind: "run" | "accept", exitCode = 1) => ({ kind, command: 'codemod "$@"', exitCode });

function children(first: number, count: number, about: (file: string, id: number) => Partial<FailedTask>) {
  return Array.from({ length: count }, (_, i): FailedTask => {
    const [id, file] = [first + i, `src/${word(i)}/my mod${word(first + i)}.js`];
    return { id, files: [file], reason: "it failed", detail: "", ...about(file, id) };
  });
}

const sizes = (tasks: FailedTask[]) => groupFailures(tasks).map(({ taskIds }) => taskIds.length);

test("10,000 children with one cause are one group, and another message or exit code is another", () => {
  const parse = (file: string, id: number) => ({
    check: check("run"),
    detail: `Processing ${file}\nSyntaxError: /tmp/w${id}/${file}:${id}:3 unexpected '${word(id)}'\n  at parse`,
  });
  const tasks = [
    ...children(1, 2, (file) => ({ check: check("run"), detail: `${file} uses an unsupported idiom` })),
    ...children(10, 10_000, parse),
    ...children(20_000, 3, (file, id) => ({ ...parse(file, id), check: check("run", 137) })),
  ];
  expect(sizes(tasks)).toEqual([10_000, 3, 2]);
});

test("the source that a check prints is no cause of its own", () => {
  const printed = (text: string) => (_: string, id: number) => ({
    check: check("accept"),
    detail: `const ${word(id)} = ${text}`,
  });
  expect(sizes(children(1, 3, printed("old()")))).toEqual([3]);
  expect(sizes(children(1, 50, printed("old(error)")))).toEqual([50]);
});

test("failures with no command are told apart by their words, but not by files or counts", () => {
  const outside = (file: string, id: number) => ({
    reason: `${file} has ${id} stray edit${id > 1 ? "s" : ""}`,
  });
  const tasks = [...children(1, 4, outside), ...children(5, 1, () => ({ reason: "it timed out after 5 s" }))];
  expect(groupFailures(tasks)).toEqual([
    { reason: tasks[0]?.reason, taskIds: [1, 2, 3, 4] },
    { reason: "it timed out after 5 s", taskIds: [5] },
  ]);
});
