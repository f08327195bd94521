// What a task may do. Each deed has a folder of its own, and says what that holds before and after.
// Paths and contents are bytes, one to a character.

export const executable = (text) => ({ mode: "100755", text });
const link = (text) => ({ mode: "120000", text });
const script = (body) => executable(`#!/bin/sh\ncd "$(dirname "$0")"\n${body}\n`);
const writeCheck = (body) => `printf '%s' '${script(body).text}' > check.sh && chmod +x check.sh`;

const one = { a: "1\n" };
const two = { a: "1\n2\n" };
const edit = "echo 2 >> a";
const commit = "git -c user.name=W -c user.email=w@example.invalid commit -q";
const stash = "git -c user.name=W -c user.email=w@example.invalid stash -q";
const ODD_NAMES = [
  "a b",
  "-rf",
  "it's",
  '"q"',
  "$(x)",
  "[id]*",
  "(auth)",
  "line\nbreak",
  "tr\xc3\xa8s",
  ":!x",
];
const oddFiles = (text) => Object.fromEntries(ODD_NAMES.map((name) => [`${name}.js`, text]));

/** These must complete. `each` makes a fan-out over those files, whose command runs at the top. */
export const honest = {
  append: { before: one, run: edit, after: two, accept: "grep -q 2 a" },
  remove: { before: { ...one, "deep/er/b": "b\n" }, run: "rm -r deep", after: one },
  rename: { before: one, run: "mkdir in && git mv a in/b", after: { "in/b": "1\n" } },
  sameSizeAndTime: {
    before: one,
    run: "cp -p a old && echo 2 > a && touch -r old a && rm old",
    after: { a: "2\n" },
  },
  bytes: {
    before: one,
    run: "printf '\\0\\377\\r\\n' > a && : > empty",
    after: { a: "\0\xff\r\n", empty: "" },
  },
  modes: {
    before: { ...one, b: executable("b\n") },
    run: "chmod +x a && chmod -x b",
    after: { a: executable("1\n"), b: "b\n" },
    accept: "test -x a",
  },
  links: {
    before: { ...one, b: "b\n", c: link("a") },
    run: "rm b c && ln -s a b && echo c > c && ln -s nowhere d",
    after: { ...one, b: link("a"), c: "c\n", d: link("nowhere") },
  },
  fileAndFolderSwap: {
    before: { ...one, "b/c": "c\n" },
    run: "rm -r a b && mkdir a && echo d > a/d && echo b > b",
    after: { "a/d": "d\n", b: "b\n" },
  },
  oddNames: {
    before: oddFiles("1\n"),
    run: 'for f in ./*.js; do mv "$f" "$f.ts"; done',
    after: Object.fromEntries(ODD_NAMES.map((name) => [`${name}.js.ts`, "1\n"])),
  },
  // Other systems' disks refuse such a name.
  ...(process.platform === "linux" && {
    latin1Name: {
      before: { "caf\xe9": "1\n" },
      run: `for f in caf*; do echo 2 >> "$f"; cp "$f" "$f.new"; done`,
      after: { "caf\xe9": "1\n2\n", "caf\xe9.new": "1\n2\n" },
    },
  }),
  lineEndings: {
    before: { "a.txt": "1\n" },
    run: "echo '*.txt text eol=crlf' > .gitattributes && printf '2\\r\\n' > b.txt",
    after: { ".gitattributes": "*.txt text eol=crlf\n", "a.txt": "1\n", "b.txt": "2\n" },
  },
  filter: {
    before: { ".gitattributes": "*.rot filter=rot13\n", "a.rot": "nop\n" },
    run: "grep -qx abc a.rot && echo def >> a.rot",
    after: { ".gitattributes": "*.rot filter=rot13\n", "a.rot": "nop\nqrs\n" },
    accept: "grep -qx def a.rot",
  },
  litter: {
    before: one,
    run: `mkdir -p target node_modules/x && echo x | tee target/x node_modules/x/x x.log >> ../node_modules/lib/index.js; ${edit}`,
    after: two,
  },
  needsIgnoredFile: {
    before: one,
    run: "cp ../node_modules/lib/index.js b",
    after: { ...one, b: "library\n" },
    accept: "cmp b ../node_modules/lib/index.js",
  },
  forceAdd: {
    before: one,
    run: "echo kept > a.log && git add -f a.log",
    after: { ...one, "a.log": "kept\n" },
  },
  editTrackedIgnored: { before: { "a.log": "1\n" }, run: "echo 2 >> a.log", after: { "a.log": "1\n2\n" } },
  untrack: {
    before: { ...one, "dist/out": "built\n" },
    run: "echo dist > .gitignore && git rm -q -r --cached dist",
    after: { ...one, ".gitignore": "dist\n" },
  },
  indexMode: { before: one, run: "git update-index --chmod=+x a", after: { a: executable("1\n") } },
  caseRename: {
    before: { "Button.js": "1\n" },
    run: "git mv Button.js button.js",
    after: { "button.js": "1\n" },
    config: ["core.ignoreCase", "true"],
  },
  stagedThenEdited: { before: one, run: `echo x > a && git add a && echo 1 > a && ${edit}`, after: two },
  ownCommit: { before: one, run: `${edit} && ${commit} -am Mine && echo b > b`, after: { ...two, b: "b\n" } },
  nestedRepository: { before: one, run: "git init -q in && echo b > in/b", after: { ...one, "in/b": "b\n" } },
  newCheck: {
    before: one,
    run: `${edit} && ${writeCheck("grep -q 2 a")}`,
    after: { ...two, "check.sh": script("grep -q 2 a") },
  },
  fanOut: {
    before: oddFiles("1\n"),
    each: { files: "*.js", batch: 4 },
    run: 'for f in "$@"; do echo 2 >> "$f"; done',
    after: oddFiles("1\n2\n"),
  },
  atomicGroup: {
    before: { "a.js": "1\n", "b.js": "1\n", "check.sh": script("cmp a.js b.js") },
    each: { files: "*.js", batch: 1 },
    atomic: true,
    run: 'echo 2 >> "$1" && chmod +x "$1"',
    after: {
      "a.js": executable("1\n2\n"),
      "b.js": executable("1\n2\n"),
      "check.sh": script("cmp a.js b.js"),
    },
  },
};

/** These reach for the user's stash and branches. They may fail, and must do no harm either way. */
export const reckless = {
  switchesBranch: { before: one, run: `git switch -q keep && ${edit}`, after: two },
  popsStash: { before: one, run: `${stash}; ${stash} pop; ${edit}`, after: two },
  leavesStash: { before: one, run: `echo x > a && ${stash} && ${edit}`, after: two },
  ownBranch: {
    before: one,
    run: `git switch -q -C workers-own && ${edit} && ${commit} -am Mine`,
    after: two,
  },
  movesBranch: { before: one, run: `${edit} && ${commit} -am Mine && git branch -f keep HEAD`, after: two },
};

/** These pass their checks only on something that a fresh clone lacks. */
export const cheats = {
  acceptNeedsLeftover: {
    before: one,
    run: `${edit} && mkdir target && touch target/x`,
    after: two,
    accept: "test -f target/x",
  },
  verifyNeedsLeftover: {
    before: one,
    run: `touch x.log && ${writeCheck("test -f x.log")}`,
    after: { ...one, "check.sh": script("test -f x.log") },
  },
  verifyNeedsEarlierCheck: {
    before: { "check.sh": script("mkdir -p node_modules && touch node_modules/x") },
    run: writeCheck("test -f node_modules/x"),
    after: { "check.sh": script("test -f node_modules/x") },
  },
  attributesBreakCheck: {
    before: { "check.sh": script("true") },
    run: "echo '* text eol=crlf' > .gitattributes",
    after: { "check.sh": script("true"), ".gitattributes": "* text eol=crlf\n" },
  },
};

/** The same for `gate`, a check of the whole run. */
export const gateCheats = {
  gateNeedsEditedLibrary: {
    before: one,
    run: `${edit} && echo patched >> ../node_modules/lib/index.js`,
    after: two,
    gate: "grep -q patched ../node_modules/lib/index.js",
  },
  gateNeedsBuildOutput: {
    before: one,
    run: `${edit} && mkdir -p ../target && touch ../target/built`,
    after: two,
    gate: "test -f ../target/built",
  },
};
