// Loaded with `node --import`, so that the locks and claims of a fixture name no real machine.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import os from "node:os";

const facts = {
  "/proc/sys/kernel/random/boot_id": "fixture-boot",
  "/etc/machine-id": "fixture-disk",
  "/proc/self/ns/pid": "pid:[1]",
};
for (const method of ["readFileSync", "readlinkSync"]) {
  const original = fs[method];
  fs[method] = (path, ...rest) => facts[path] ?? original(path, ...rest);
}
os.hostname = () => "fixture-host";
syncBuiltinESMExports();
