import { expect, test } from "vitest";
import { done, scripted, write } from "../support/lead-project.ts";

test("children wait for the files that they import and see their change, and a large cycle lands as one", async () => {
  const ring = Array.from({ length: 9 }, (_, i) => [`ring/${i}.rb`, ""]);
  const edges = `for i in 0 1 2 3 4 5 6 7 8; do printf 'ring/%s.rb\\tring/%s.rb\\n' $i $(((i+1)%9)); done`;
  const reply = (request) => {
    const [, path] = /Your files[^\n]*\n- (\S+)/.exec(request.body.messages[0].content[0].text);
    return [write(path, `// new ${path}\n`), done()];
  };
  const project = await scripted(Object.fromEntries([3, 4, 5, 6, 7].map((id) => [id, [reply]])), {
    files: {
      ...Object.fromEntries(ring),
      "src/app.js": 'import "./x.js";\n',
      "src/lone.js": "",
      "src/x.js": 'import "./y.js";\n',
      "src/y.js": 'import "./x.js";\nimport "./z.js";\n',
      "src/z.js": "",
    },
  });
  const tasks = [
    { subject: "Port", forEach: { files: "src/*.js", order: "imports" } },
    {
      subject: "Ring",
      blockedBy: ["1"],
      forEach: { files: "ring/*", edges, batch: 5 },
      run: 'echo x | tee "$@"',
    },
  ];
  const { code, stdout, stderr } = await project.muster(
    ...project.planFile({ tasks: [{ ...tasks[0], key: "1" }, tasks[1]] }),
  );

  expect(code, stderr).toBe(0);
  const children = [3, 4, 5, 6].map(project.task);
  const of = (path) => children.find(({ files }) => files.includes(path));
  expect(of("src/x.js").files).toEqual(["src/x.js", "src/y.js"]);
  expect(of("src/x.js").unblockedBy).toEqual([of("src/z.js").id]);
  expect(of("src/app.js").unblockedBy).toEqual([of("src/x.js").id]);
  expect(of("src/lone.js").unblockedBy).toEqual([]);
  expect(project.heard[of("src/app.js").id]).toMatch(/files that yours import.*\+\/\/ new src\/x.js/);
  const last = project.git("show", "--name-only", "--format=", JSON.parse(stdout).branch);
  expect(last.split("\n")).toEqual(ring.map(([path]) => path));
  expect(project.task(7).atomic).toBe(true);
});
