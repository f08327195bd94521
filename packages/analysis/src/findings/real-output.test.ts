import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { captured, repository, show } from "./captured.fixture.ts";
import { namedFiles } from "./named-files.ts";
import { readFindings } from "./read-findings.ts";

const expected: [fixtures: string[], findings: string[]][] = [
  [
    ["biome-color"],
    ["bio/a.js:1 lint/suspicious/noDebugger: This is an unexpected use of the debugger statement."],
  ],
  [
    ["biome"],
    [
      "bio/b c.js:1 lint/correctness/noUnusedVariables: This variable a is unused.",
      "bio/b c.js:1 SYNTAX parse: expected `)` but instead found `;`",
      "bio/format.js format: the file is not formatted",
      "bio/sort.js:1 assist/source/organizeImports: Sort these imports.",
    ],
  ],
  [
    ["cargo-short"],
    [
      "crates/calc/src/lib.rs:3 error[E0308]: mismatched types: expected `u8`, found `&str`",
      "crates/calc/src/lib.rs:4 error[E0308]: mismatched types: expected `u8`, found `&str`",
      "crates/calc/src/lib.rs:1 warning: unused variable: `n`: help: if this is intentional, prefix it with an underscore: `_n`",
    ],
  ],
  [
    ["cargo"],
    [
      "crates/calc/src/lib.rs:3 error[E0308]: mismatched types: expected `u8`, found `&str`",
      "crates/calc/src/lib.rs:4 error[E0308]: mismatched types: expected `u8`, found `&str`",
      "crates/calc/src/lib.rs:1 warning: unused variable: `n`: help: if this is intentional, prefix it with an underscore: `_n`",
      "crates/bad/src/lib.rs:1 SYNTAX error: expected expression, found `;`: expected expression",
    ],
  ],
  [
    ["clang"],
    [
      "c/a.h:1 warning: unused variable 'unused' [-Wunused-variable]",
      "c/a.c:3 error: too many arguments to function call, expected single argument 'a', have 2 arguments",
      "c/a.c:4 error: use of undeclared identifier 'missing'",
      "c/b.c:1 SYNTAX error: expected ';' after return statement",
      "c/t.cc:1 error: member reference base type 'int' is not a structure or union",
    ],
  ],
  [
    ["clippy"],
    [
      "crates/lint/src/lib.rs:2 warning: unused variable: `a`: help: if this is intentional, prefix it with an underscore: `_a`",
      "crates/lint/src/lib.rs:3 warning: unneeded `return` statement [clippy::needless_return]",
    ],
  ],
  [
    ["eslint-compact"],
    [
      "js/a.js:1 Error - 'unused' is assigned a value but never used. (no-unused-vars)",
      "js/a.js:2 Warning - Expected '===' and instead saw '=='. (eqeqeq)",
      "js/b c.js:1 SYNTAX Error - Parsing error: The keyword 'let' is reserved",
    ],
  ],
  [
    ["eslint-json"],
    [
      "js/a.js:1 error: 'unused' is assigned a value but never used. [no-unused-vars]",
      "js/a.js:2 warning: Expected '===' and instead saw '=='. [eqeqeq]",
      "js/b c.js:1 SYNTAX error: Parsing error: The keyword 'let' is reserved",
    ],
  ],
  [
    ["eslint-sarif"],
    [
      "js/a.js:1 no-unused-vars: 'unused' is assigned a value but never used.",
      "js/a.js:2 eqeqeq: Expected '===' and instead saw '=='.",
      "js/b c.js:1 SYNTAX Parsing error: The keyword 'let' is reserved",
    ],
  ],
  [
    ["eslint-unix"],
    [
      "js/a.js:1 'unused' is assigned a value but never used. [Error/no-unused-vars]",
      "js/a.js:2 Expected '===' and instead saw '=='. [Warning/eqeqeq]",
      "js/b c.js:1 SYNTAX Parsing error: The keyword 'let' is reserved [Error]",
    ],
  ],
  [
    ["eslint"],
    [
      "js/a.js:1 error: 'unused' is assigned a value but never used [no-unused-vars]",
      "js/a.js:2 warning: Expected '===' and instead saw '==' [eqeqeq]",
      "js/b c.js:1 SYNTAX error: Parsing error: The keyword 'let' is reserved",
    ],
  ],
  [["gcc-template"], ["c/t.cc:1 error: request for member ‘x’ in ‘t’, which is of non-class type ‘int’"]],
  [
    ["gcc"],
    [
      "c/a.h:1 warning: unused variable ‘unused’ [-Wunused-variable]",
      "c/a.c:3 error: too many arguments to function ‘h’",
      "c/a.c:4 error: ‘missing’ undeclared (first use in this function)",
      "c/b.c:1 SYNTAX error: expected ‘;’ before ‘}’ token",
    ],
  ],
  [
    ["go-build"],
    [
      "svc/bad/bad.go:2 SYNTAX syntax error: unexpected {, expected )",
      'svc/store/store.go:2 "os" imported and not used',
      "svc/store/store.go:4 not enough arguments in call to f have () want (int)",
      "svc/store/store.go:6 a redeclared in this block",
    ],
  ],
  [
    ["go-vet"],
    [
      "svc/bad/bad.go:2 SYNTAX expected ')', found '{'",
      "svc/store/store.go:6 a redeclared in this block",
      'svc/main.go:3 fmt.Printf format %d has arg "a" of wrong type string',
    ],
  ],
  [
    ["grep"],
    [
      'py/a.py:4 x: int = "py/b.py:1: error: not real"',
      "c/a.c:4 return missing; /* c/a.h:9:9: error: not real */",
      "bio/a.js:1 debugger;",
    ],
  ],
  [
    ["javac"],
    [
      "java/src/main/java/app/A.java:3 error: cannot find symbol symbol: variable missing location: class A",
      "java/src/main/java/app/A.java:4 error: incompatible types: int cannot be converted to String",
      "java/src/main/java/app/A.java:5 error: method f in class A cannot be applied to given types; required: no arguments found: String reason: actual and formal argument lists differ in length",
      "java/src/main/java/app/A.java:6 warning: [removal] Integer(int) in Integer has been deprecated and marked for removal",
      "java/B.java:1 SYNTAX error: ';' expected",
    ],
  ],
  [
    ["maven"],
    [
      "java/src/main/java/app/A.java:6 Integer(int) in java.lang.Integer has been deprecated and marked for removal",
      "java/src/main/java/app/A.java:3 cannot find symbol symbol: variable missing location: class app.A",
      "java/src/main/java/app/A.java:4 incompatible types: int cannot be converted to java.lang.String",
      "java/src/main/java/app/A.java:5 method f in class app.A cannot be applied to given types; required: no arguments found: java.lang.String reason: actual and formal argument lists differ in length",
    ],
  ],
  [
    ["mypy-pretty"],
    [
      'py/a.py:3 error: Incompatible return value type (got "int", expected "str") [return-value]',
      'py/a.py:4 error: Incompatible types in assignment (expression has type "str", variable has type "int") [assignment]',
      'py/a.py:5 error: Name "missing" is not defined [name-defined]',
      'py/a.py:6 error: Name "f" already defined [no-redef]',
    ],
  ],
  [
    ["mypy"],
    [
      'py/a.py:3 error: Incompatible return value type (got "int", expected "str") [return-value]',
      'py/a.py:4 error: Incompatible types in assignment (expression has type "str", variable has type "int") [assignment]',
      'py/a.py:5 error: Name "missing" is not defined [name-defined]',
      'py/a.py:6 error: Name "f" already defined [no-redef]',
      "py/broken.py:1 SYNTAX error: Invalid syntax [syntax]",
    ],
  ],
  [
    ["npm-workspace", "pnpm", "tsc5-pretty", "tsc5", "tsc7-pretty", "tsc7", "turbo"],
    [
      "web/src/a.ts:2 error TS2741: Property 'name' is missing in type '{}' but required in type 'User'.",
      "web/src/a.ts:3 error TS2322: Type '(s: string) => void' is not assignable to type '(n: number) => void'. Types of parameters 's' and 'n' are incompatible. Type 'number' is not assignable to type 'string'.",
      "web/src/a.ts:4 error TS2322: Type 'string' is not assignable to type 'number'.",
      "web/src/a.ts:5 error TS7006: Parameter 'a' implicitly has an 'any' type.",
      "web/src/a.ts:5 error TS7006: Parameter 'b' implicitly has an 'any' type.",
      "web/src/naïve (old).ts:1 error TS2322: Type 'string' is not assignable to type 'number'.",
    ],
  ],
  [["prettier"], ['bio/b c.js SYNTAX SyntaxError: Unexpected token, expected ","']],
  [
    ["pyright"],
    [
      'py/a.py:2 error: Function declaration "f" is obscured by a declaration of the same name (reportRedeclaration)',
      'py/a.py:3 error: Type "int" is not assignable to return type "str" "int" is not assignable to "str" (reportReturnType)',
      'py/a.py:4 error: Type "Literal[\'py/b.py: error: not real\']" is not assignable to declared type "int" "Literal[\'py/b.py: error: not real\']" is not assignable to "int" (reportAssignmentType)',
      'py/a.py:5 error: "missing" is not defined (reportUndefinedVariable)',
      'py/broken.py:1 SYNTAX error: "(" was not closed',
      "py/broken.py:1 error: Expected parameter name",
      "py/broken.py:1 error: Position-only parameter separator not allowed as first parameter",
      "py/broken.py:2 SYNTAX error: Expected expression",
      'py/broken.py:2 SYNTAX error: Expected ":"',
      "py/broken.py:2 error: Statements must be separated by newlines or semicolons",
    ],
  ],
  [
    ["ruff-concise"],
    [
      "py/a.py:1 F401 `os` imported but unused",
      "py/a.py:5 F821 Undefined name `missing`",
      "py/a.py:6 F811 Redefinition of unused `f`: `f` redefined here",
      "py/broken.py:1 SYNTAX invalid-syntax: Expected a parameter or the end of the parameter list",
      "py/broken.py:2 SYNTAX invalid-syntax: unexpected EOF while parsing",
    ],
  ],
  [
    ["ruff-format"],
    [
      "py/a.py:2 unformatted: File would be reformatted",
      "py/broken.py:1 SYNTAX invalid-syntax: Expected a parameter or the end of the parameter list",
    ],
  ],
  [["ruff-sarif"], ["py/a.py:5 F821: Undefined name `missing`"]],
  [
    ["ruff"],
    [
      "py/a.py:1 F401 `os` imported but unused",
      "py/a.py:5 F821 Undefined name `missing`",
      "py/a.py:6 F811 Redefinition of unused `f`: `f` redefined here",
      "py/broken.py:1 SYNTAX invalid-syntax: Expected a parameter or the end of the parameter list",
      "py/broken.py:1 SYNTAX invalid-syntax: unexpected EOF while parsing",
    ],
  ],
  [["tsc-syntax"], ["web/broken.ts:1 SYNTAX error TS1005: ')' expected."]],
];
const cases = expected.flatMap(([names, findings]) => names.map((name) => ({ name, findings })));

it("states the findings of every fixture", () => {
  const fixtures = readdirSync(new URL("fixtures", import.meta.url));
  expect(cases.map(({ name }) => `${name}.txt`).sort()).toEqual(fixtures.sort());
});

describe.each(cases)("the output of $name", ({ name, findings }) => {
  const output = captured(name);

  it("gives exactly its findings, and names exactly their files", () => {
    const read = readFindings(output, repository);
    expect(read.findings.map(show)).toEqual(findings);
    expect(read.elsewhere).toEqual([]);
    expect(namedFiles(output, repository)).toEqual([...new Set(read.findings.map(({ path }) => path))]);
  });

  it("reads the same with CRLF, a byte order mark and noise around it", () => {
    const noisy = `\ufeff${output}\n{ "done at 12:30:45: [\n`.replaceAll("\n", "\r\n");
    expect(readFindings(noisy, repository).findings.map(show)).toEqual(findings);
  });

  it("reads the same from a turbo task that is interleaved with another", () => {
    const lines = ["cache miss, executing 1", ...output.split("\n")];
    const mixed = lines.map((line) => `@x/one:lint: ${line}\ntwo:lint: cache hit, replaying logs`).join("\n");
    // A runner inside a runner keeps its own prefix, which hides the continuation lines.
    const summary = (text: string) => (["turbo", "pnpm"].includes(name) ? text.slice(0, 60) : text);
    expect(readFindings(mixed, repository).findings.map(show).map(summary)).toEqual(findings.map(summary));
  });
});
