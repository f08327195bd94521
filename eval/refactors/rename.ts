import type { Refactor } from "../refactor.ts";
import { probeCommand, stillHolding } from "./scripts.ts";

export const rename: Refactor = {
  name: "rename",
  source: {
    name: "hash.js",
    version: "1.1.7",
    integrity:
      "sha512-taOaskGt4z4SOANNseOviYDvjEJinIkRgmp7LbKP2YTTmVxWBl87s/uzK9r+44BclBSp2X7K1hqeNfz9JbBeXA==",
  },
  dependencies: [
    {
      name: "inherits",
      version: "2.0.4",
      integrity:
        "sha512-k/vGaX4/Yla3WzyMCvTQOXYeIHvqOKtnqBduzTHpzpQZzAskKMhZ2K+EnBiSM9zGSoIFeMpXKxa4dYeZIQqewQ==",
    },
    {
      name: "minimalistic-assert",
      version: "1.0.1",
      integrity:
        "sha512-UtJcAD4yEaGtjPezWuO9wC4nwUnVH/8/Im3yEHQP4b67cXlD/Qr9hdITCU1xDbSEXg2XKNaP8jsReV7vQd00/A==",
    },
  ],
  goal:
    "Rename the word helpers of lib/hash/utils.js, and every use and local alias of them in lib/. " +
    "Each name that starts with sum32 or sum64 starts with add32 or add64 instead, and keeps the rest. " +
    "Likewise rotl32, rotr32 and rotr64 become rotateLeft32, rotateRight32 and rotateRight64, " +
    "and split32 and join32 become wordsToBytes and bytesToWords. " +
    "No old name may remain in lib/, not even as an alias. Behaviour must not change.",
  test: "mocha test",
  inspect: async (folder) => stillHolding(folder, /^lib\/.*\.js$/, /\b(sum|rot[lr]|split|join)(32|64)\w*/),
  probe: probeCommand("hash.mjs"),
};
