import { Repository, sharingWay } from "../../packages/git/src/index.ts";
import { makeScratch } from "./scratch.ts";

/** For `test.skipIf`: true where scratch projects get no overlay. In CI nothing is skipped. */
export async function lacksOverlays(): Promise<boolean> {
  if (process.env.CI) return false;
  const scratch = makeScratch();
  try {
    scratch.init();
    const repo = await Repository.open(scratch.dir, { env: scratch.env });
    return (await sharingWay(repo, scratch.root)).way !== "overlay";
  } finally {
    scratch.remove();
  }
}

/** An ignored `node_modules` that is large enough to be shared. */
export const largePackages = {
  "node_modules/big/blob": new Uint8Array(11 * 1024 * 1024),
  "node_modules/dep/index.js": "installed\n",
};
