import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:http";
import { createServer as createSocketServer } from "node:net";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { lacks } from "../../../../test/support/programs.ts";
import { makeScratch, until } from "../../../../test/support/scratch.ts";
import { commandLinesWith, program, scratchForTest } from "../processes.fixture.ts";
import { explainRefusal, Sandbox } from "./sandbox.ts";
import { socketRule } from "./sockets.ts";

const closed = { allowedDomains: [], allowWrite: [], denyRead: [] };

describe.skipIf(lacks("bwrap", "socat", "rg"))("the sandbox", () => {
  let scratch: ReturnType<typeof makeScratch>;
  let sandbox: Sandbox;
  let cwd: string;
  const run = (command, options = {}, box = sandbox) =>
    box.run({ command, cwd, env: scratch.env, ...options });

  beforeAll(async () => {
    scratch = makeScratch();
    vi.stubEnv("HOME", scratch.home);
    for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) vi.stubEnv(name, undefined);
    scratch.init({
      "package.json": JSON.stringify({ scripts: { test: "node serve.js" } }),
      "serve.js": `const server = require("http").createServer((_, reply) => reply.end("served")).listen(0, "127.0.0.1",
        () => fetch("http://127.0.0.1:" + server.address().port).then((r) => r.text()).then(console.log).then(() => process.exit()));`,
    });
    cwd = join(scratch.home, ".cache/work tree");
    scratch.git("worktree", "add", "-q", "--detach", cwd);
    scratch.write({
      "../home/.ssh/id": "dummy-secret",
      "../home/.npmrc": "; dummy-secret",
      "../home/.bashrc": "echo dummy-secret",
      "../home/.npm/_logs/old": "",
      "../home/shared/old": "",
      "../home/state/transcript": "dummy-secret",
      "../home/state/logs/one": "a log",
    });
    sandbox = await Sandbox.open({ ...closed, allowWrite: ["~/shared"], denyRead: ["~/state"] });
  });
  afterAll(async () => {
    await sandbox?.close();
    vi.unstubAllEnvs();
    scratch.remove();
  });

  test("passes on arguments as text, input and the exit code", async () => {
    const args = ["a b", "$(echo no)", "it's", "!", "", "-n", "x\ny"];
    const result = await run(`printf '<%s>' "$@"; cat > /dev/stderr; exit 7`, { args, input: "typed" });
    expect(result).toMatchObject({ exitCode: 7, output: `${args.map((arg) => `<${arg}>`).join("")}typed` });
    expect((await run("echo $#", { args: Array(5000).fill("x".repeat(50)) })).output).toBe("5000\n");
  });

  test("git restores files but changes nothing of its own, and is unchanged in a test's repository", async () => {
    const index = scratch.git("-C", cwd, "rev-parse", "--path-format=absolute", "--git-path", "index");
    const before = fs.readFileSync(index);
    const undoing = [
      "git restore serve.js",
      "git restore --staged --worktree -- serve.js",
      "git checkout HEAD -- serve.js",
      "git checkout .",
      'cd / && git -C "$OLDPWD" checkout serve.js',
      "git diff --name-only | xargs git checkout --",
    ];
    const refused = ["git checkout -f HEAD", "git checkout -fb new", "git restore --staged serve.js"];
    const tries = [...undoing, ...refused].map(
      (command) => `echo x > serve.js; (${command}) >/dev/null 2>&1; echo $? $(git status --short)`,
    );
    const own =
      'cd "$TMPDIR"; git init -q; echo > f; git add f; git -c user.name=a -c user.email=a@b commit -qm a';
    const staged = "echo x > f; git add f; git checkout -q HEAD -- f; git status --short";
    const { output } = await run([...tries, "git restore .", own, staged].join("\n"));
    expect(output).toBe("0\n".repeat(undoing.length) + "128 M serve.js\n".repeat(refused.length));
    expect(fs.readFileSync(index)).toEqual(before);
  });

  test("uv gets a cache that it can write, unless the user chose one or allowed the usual one", async () => {
    const cache = async (env) =>
      (await run('echo "$UV_CACHE_DIR" | sed "s|^$TMPDIR|TMP|"', { env: { PATH: scratch.env.PATH, ...env } }))
        .output;
    expect(await cache({ HOME: scratch.home })).toBe("TMP/uv\n");
    expect(await cache({ UV_CACHE_DIR: ".cache" })).toBe(".cache\n");
    expect(await cache({ XDG_CACHE_HOME: join(scratch.home, "shared") })).toBe("\n");
  });

  test("a command writes only in its folder, its TMPDIR and the allowed paths", async () => {
    const allowed = ["made", join(scratch.home, "shared/new")];
    const refused = [
      join(scratch.dir, "new"),
      join(scratch.dir, ".git/config"),
      "../new",
      ".git",
      join(scratch.home, ".npm/_logs/new"),
    ];
    const { output } = await run(
      'for path in "$TMPDIR/new" "$@"; do (echo >> "$path") 2>/dev/null && echo "$path"; done; rm made; rm .git 2>/dev/null',
      { args: [...allowed, ...refused] },
    );
    const [temporary, ...written] = output.trim().split("\n");
    expect(written).toEqual(allowed);
    expect(temporary).toMatch(/tmp\/new$/);
    expect(fs.existsSync(temporary)).toBe(false);
    expect(fs.existsSync(join(cwd, ".git"))).toBe(true);
  });

  test("credentials and denied paths cannot be read, but for those named readable", async () => {
    const readable = [join(scratch.home, "state/logs")];
    const { output } = await run("cat ~/.ssh/id ~/.npmrc ~/.bashrc ~/state/transcript ~/state/logs/one", {
      readable,
    });
    expect(output).toContain("a log");
    expect(output).not.toContain("dummy-secret");
  });

  test("the command gets its own PATH, but the sandbox is not started from it", async () => {
    const { dir } = scratchForTest();
    for (const name of ["bwrap", "env", "bash", "mine"]) {
      fs.writeFileSync(join(dir, name), `#!/bin/sh\necho ${name}`, { mode: 0o755 });
    }
    expect((await run("mine", { cwd: dir, env: { PATH: `${dir}:${process.env.PATH}` } })).output).toBe(
      "mine\n",
    );
  });

  test("nor is it started with the command's Perl settings", async () => {
    const env = { ...scratch.env, PERL5OPT: "-MAbsent" };
    expect((await run('echo "$PERL5OPT"', { env })).output).toBe("-MAbsent\n");
  });

  test("git reads, npm test and a test's own loopback server work", async () => {
    const result = await run("git status --short && git diff && git log --format=%s && npm test --silent");
    expect(result).toMatchObject({ ok: true, output: "Start\nserved\n" });
  });

  test("only listed hosts are reached, and two sandboxes keep their own lists", async () => {
    let hits = 0;
    const server = createServer((_request, response) => response.end(`hit ${++hits}`)).listen(0, "127.0.0.1");
    await once(server, "listening");
    onTestFinished(() => void server.close());
    const args = [`http://127.0.0.1:${server.address().port}/`];
    const open = await Sandbox.open({ ...closed, allowedDomains: ["127.0.0.1"] });
    onTestFinished(() => open.close());
    const [direct, proxied] = [`curl -fsS --noproxy '*' "$1"`, `curl -fsS --noproxy '' "$1"`];
    expect((await run(direct, { args }, open)).exitCode).toBe(7);
    expect((await run(`${proxied} --retry 9 --retry-connrefused`, { args })).output).toContain("403");
    expect((await run(proxied, { args }, open)).output).toBe("hit 1");
  });

  test.each(["0", "1"])(
    "a command has sockets of its own, and no others (MUSTER_PORTABLE=%s)",
    async (portable) => {
      const own = scratchForTest();
      const long = join(own.root, "t".repeat(90));
      fs.mkdirSync(long);
      const { TMPDIR, MUSTER_PORTABLE } = process.env;
      vi.stubEnv("TMPDIR", long).stubEnv("MUSTER_PORTABLE", portable);
      const [box, rule] = [await Sandbox.open(closed), await socketRule()];
      vi.stubEnv("TMPDIR", TMPDIR).stubEnv("MUSTER_PORTABLE", MUSTER_PORTABLE);
      onTestFinished(() => box.close());
      own.write({
        "client.js": `require("net").connect(process.argv[2]).on("error", (e) => console.log(e.message)).pipe(process.stdout);`,
        "server.js": `const path = require("os").tmpdir() + "/tool-1000-1234567.pipe";
        const server = require("net").createServer((peer) => peer.end("own\\n")).listen(path, () =>
          require("child_process").fork("client.js", [server.address()]).on("exit", () => server.close()));`,
      });
      const outside = join(own.root, "outside.sock");
      const script = `node server.js; mkdir a b; touch a/f; ln a/f b/f; ls b; ls $TMPDIR
      until [ -S "$1" ]; do sleep 0.02; done; node client.js "$1"; ln -s "$1" link; node client.js link`;
      const result = run(script, { cwd: own.dir, args: [outside] }, box);
      // It is opened only once the command runs, so no list made beforehand could hold it.
      await until(() => fs.existsSync(join(own.dir, "b")));
      const server = createSocketServer((peer) => peer.end("reached\n")).listen(outside);
      onTestFinished(() => void server.close());
      const { output } = await result;
      expect(output).toMatch(
        /^own\nf\nconnect E(PERM|ACCES) .*outside.sock.*\nconnect E(PERM|ACCES) link.*\n$/,
      );
      expect(explainRefusal(output)).toMatch(/sandbox.*Unix sockets.*sandboxChecks/);
      const inPerl = await run("perl -MSocket -e 'socket(S, AF_UNIX, SOCK_STREAM, 0) or exit 1'", {}, box);
      expect(inPerl.ok).toBe(rule !== "loopback");
    },
  );

  test("a command beyond the system's limit runs, and one that cannot start fails", async () => {
    const args = Array(30_000).fill("x".repeat(100));
    expect((await run(`: ${"x".repeat(200_000)}; echo $#`, { args })).output).toBe("30000\n");
    expect(await run("echo \0")).toMatchObject({ ok: false, output: expect.stringMatching(/NUL/) });
  });

  test("a timeout ends the command and all that it started", async () => {
    const marker = `${scratch.root}/sleeper`;
    const result = await run('(exec -a "$1" setsid sleep 600) & exec -a "$1" sleep 600', {
      args: [marker],
      timeoutMs: 500,
    });
    expect(result).toMatchObject({ ok: false, timedOut: true });
    expect(commandLinesWith(marker)).toEqual([]);
  });

  test("no placeholder appears in the folder Muster runs in, and kill -9 leaves nothing behind", async () => {
    const own = scratchForTest();
    const temporary = join(own.root, "t");
    fs.mkdirSync(temporary);
    const muster = program(
      own,
      `const sandbox = await host.Sandbox.open(${JSON.stringify(closed)});
       const run = (command) => sandbox.run({ command, cwd: process.cwd(), env: { PATH: process.env.PATH, MINE: "visible" } });
       const { output } = await run("cat /proc/[0-9]*/environ");
       console.log(output.includes("MINE=visible"), output.includes("dummy-key"));
       await run('touch started; exec -a "$PWD" sleep 600');`,
    )({ TMPDIR: temporary, ANTHROPIC_API_KEY: "dummy-key" });
    expect(await muster.line(), "it sees its own environment, not Muster's").toBe("true false");
    await until(() => fs.existsSync(join(own.dir, "started")));
    expect(fs.readdirSync(own.dir)).toEqual(["started"]);
    expect(commandLinesWith(temporary).join()).toContain("UNIX-LISTEN");
    await muster.kill();
    await until(() => commandLinesWith(own.root).length === 0);
    expect([fs.readdirSync(own.dir), fs.readdirSync(temporary)]).toEqual([["started"], []]);
  });

  test("a program that never closes its sandbox still ends", async () => {
    const muster = program(
      scratchForTest(),
      `await host.Sandbox.open(${JSON.stringify(closed)}); process.disconnect(); console.log("open");`,
    )();
    expect([await muster.line(), await muster.exited]).toEqual(["open", [0, null]]);
  });

  test("a path that would be taken for a pattern is refused", async () => {
    await expect(Sandbox.open({ ...closed, denyRead: ["/a[1]"] })).rejects.toThrow(/cannot take the path/);
  });

  test("probing tries a command, and gives a reason and a remedy when that fails", async () => {
    const { PATH } = process.env;
    onTestFinished(() => void vi.stubEnv("PATH", PATH));
    expect(await Sandbox.probe()).toEqual({ available: true });
    const bin = scratchForTest().dir;
    vi.stubEnv("PATH", bin);
    expect((await Sandbox.probe()).reason).toMatch(/socat not installed.*Install the packages/);
    fs.writeFileSync(join(bin, "bwrap"), "#!/bin/sh\necho no namespaces; exit 1", { mode: 0o755 });
    vi.stubEnv("PATH", `${bin}:${PATH}`);
    await expect(Sandbox.open(closed)).rejects.toMatchObject({
      kind: "invalid",
      message: expect.stringMatching(/no namespaces.*sysctl/),
    });
  });
});
