import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { startCli } from "./cli.ts";
import { type Scratch, until } from "./scratch.ts";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const address = server.address();
  await new Promise((resolve) => server.close(resolve));
  if (typeof address !== "object" || !address) throw new Error("The server had no port.");
  return address.port;
}

/** A Redis of one's own on loopback. It saves nothing, so after `stop` and `start` it is empty. */
export async function startRedis(scratch: Scratch, { password = "", tls = false } = {}) {
  const port = await freePort();
  const [key, certificate] = [join(scratch.root, "redis.key"), join(scratch.root, "redis.crt")];
  if (tls) {
    const request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=test";
    const rest = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate];
    execFileSync("openssl", [...request.split(" "), ...rest], { stdio: "pipe" });
  }
  const config = {
    bind: "127.0.0.1",
    dir: scratch.root,
    save: "",
    requirepass: password,
    ...(tls
      ? {
          port: 0,
          "tls-port": port,
          "tls-cert-file": certificate,
          "tls-key-file": key,
          "tls-auth-clients": "no",
        }
      : { port }),
  };
  const args = Object.entries(config).flatMap(([name, value]) => [`--${name}`, String(value)]);
  let server: ChildProcess;
  let ended: Promise<unknown>;
  const redis = {
    port,
    certificate,
    url: `redis${tls ? "s" : ""}://${password && `:${encodeURIComponent(password)}@`}127.0.0.1:${port}`,
    async start() {
      server = spawn("redis-server", args, { env: scratch.env, stdio: ["ignore", "pipe", "inherit"] });
      ended = once(server, "close");
      let log = "";
      server.stdout?.on("data", (text) => {
        log += text;
      });
      await until(() => {
        if (server.exitCode !== null) throw new Error(`Redis did not start: ${log}`);
        return log.includes("Ready to accept connections");
      });
    },
    async stop() {
      server.kill("SIGKILL");
      await ended;
    },
  };
  await redis.start();
  return redis;
}

/** `muster worker`, in an empty folder that is also its home. */
export function startWorker(
  scratch: Scratch,
  args: (string | number)[],
  { env = {}, home = mkdtempSync(join(scratch.root, "machine-")) } = {},
) {
  mkdirSync(home, { recursive: true });
  const worker = startCli(scratch, ["worker", ...args], { cwd: home, env: { HOME: home, ...env } });
  return { ...worker, home, ready: () => until(() => worker.seen.stdout.includes("worker.ready")) };
}
