import { load, outcomeOf, record } from "./record.mjs";

/** Lengths on either side of each block size. */
const bytes = [0, 1, 55, 56, 63, 64, 65, 111, 112, 127, 128, 129, 1000].map((length) =>
  Array.from({ length }, (_, i) => (i * 151 + length) % 256),
);
const messages = [...bytes.map((list) => [list]), ["é€😀"], ["00ff1", "hex"]];

/** Each helper's old name, and its new one. */
const helpers = [
  ...["32", "32_3", "32_4", "32_5", "64", "64_hi", "64_lo", "64_4_hi", "64_4_lo", "64_5_hi", "64_5_lo"].map(
    (rest) => [`sum${rest}`, `add${rest}`],
  ),
  ["rotl32", "rotateLeft32"],
  ...["32", "64_hi", "64_lo"].map((rest) => [`rotr${rest}`, `rotateRight${rest}`]),
  ["split32", "wordsToBytes"],
  ["join32", "bytesToWords"],
];
const words = [0xfffffff1, 7, 13, 0x80000001, 5, 0xdeadbeef, 1, 2, 3, 0xffffffff];

/** @param {string} path @param {string} [name] */
const digests = (path, name) => async () => {
  const loaded = await load(path);
  const make = name ? loaded[name] : loaded;
  return messages.flatMap((message) =>
    ["hex", undefined].map((form) =>
      outcomeOf(() =>
        make()
          .update(...message)
          .update(...message)
          .digest(form),
      ),
    ),
  );
};

await record({
  ...Object.fromEntries(
    ["1", "224", "256", "384", "512"]
      .map((name) => `lib/hash/sha/${name}.js`)
      .map((path) => [path, digests(path)]),
  ),
  "lib/hash/ripemd.js": digests("lib/hash/ripemd.js", "ripemd160"),
  async "lib/hash/hmac.js"() {
    const hash = await load("lib/hash.js");
    return bytes.map((key) => outcomeOf(() => hash.hmac(hash.sha512, key).update("text").digest("hex")));
  },
  async "lib/hash/utils.js"() {
    const utils = await load("lib/hash/utils.js");
    return helpers.flatMap(([before = "", after = ""]) =>
      [words, [[1, 2, 3, 4], 0, 4, "big"], [words, "little"]].map((args) =>
        outcomeOf(() => (utils[after] ?? utils[before])(...structuredClone(args))),
      ),
    );
  },
});
