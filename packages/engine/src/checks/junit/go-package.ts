import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { listFolder } from "@muster/host";

/** Whether the Go package of this import path has no test files. Its go.mod is in `folder` or above. */
export function isUntestedGoPackage(root: string, folder: string, importPath: string): boolean {
  for (let from = folder; ; from = posix.dirname(from)) {
    const manifest = join(root, from, "go.mod");
    const module = existsSync(manifest) && /^module\s+"?([^\s"]+)/m.exec(readFileSync(manifest, "utf8"))?.[1];
    if (module && `${importPath}/`.startsWith(`${module}/`)) {
      const names = listFolder(join(root, from, importPath.slice(module.length)));
      return names.some((name) => name.endsWith(".go")) && !names.some((name) => name.endsWith("_test.go"));
    }
    if (from === ".") return false;
  }
}
