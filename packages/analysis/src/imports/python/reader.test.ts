import { expect, test } from "vitest";
import { empty, importsOf } from "../tree.fixture.ts";

async function check(importer: string, paths: string, expected: Record<string, string>) {
  const actual: Record<string, string> = {};
  for (const text of Object.keys(expected)) actual[text] = await importsOf(importer, text, empty(paths));
  expect(actual).toEqual(expected);
}

test("statements are found in every layout, and never in strings or comments", () =>
  check("x.py", "a.py b.py no.py p/c.py p/d.py é.py", {
    "\uFEFFimport a as no, b": "a.py b.py",
    "def f():\r\n\tif x: import a; from b import no": "a.py b.py",
    "from p import (  # no)\n  c as no,  # it's\n  d,\n)\nimport a": "a.py p/c.py p/d.py",
    "from \\\r\n  p \\\n  import c, \\\n  d": "p/c.py p/d.py",
    "import p . c, é": "p/c.py é.py",
    '"""\nimport no\n\\"""\nimport no\n"""\nimport a': "a.py",
    "# import no\ns = r'\\' import no' + \"#\"; import a": "a.py",
    "raise E from no\nimport a\nreimport = yield from no\nimport b": "a.py b.py",
    "s = 'unclosed\ndef (:\nimport a": "a.py",
  }));

test("a module waits for the modules that it names, and not for the packages around them", () =>
  check(
    "src/p/q/x.py",
    "src/p/__init__.py src/p/a.py src/p/b.py src/p/b.pyi src/p/q/__init__.py src/p/q/c.py",
    {
      "import os": "",
      "import p.a": "src/p/a.py",
      "from p import a": "src/p/a.py",
      "from p import a, VERSION": "src/p/__init__.py src/p/a.py",
      "from p.b import *": "src/p/b.py src/p/b.pyi",
      "from . import c": "src/p/q/c.py",
      "from.c import name": "src/p/q/c.py",
      "from .. import a": "src/p/a.py",
      "from ..a import name": "src/p/a.py",
      "from . import name": "src/p/q/__init__.py",
      "from ..... import a": "",
      "from p._compiled import name": "",
      "import c": "",
    },
  ));

test("modules are found across projects and namespace packages, but libraries are not mistaken for them", () =>
  check(
    "one/src/acme/one/x.py",
    `one/pyproject.toml one/src/acme/one/logging.py two/setup.py two/src/acme/two/a.py two/src/acme/two/grpc/__init__.py
     backend/api/__init__.py tests/fixtures/requests/__init__.py tests/kit/setup.py tests/kit/src/kit.py`,
    {
      "from acme.two import a": "two/src/acme/two/a.py",
      "from acme.one import logging": "one/src/acme/one/logging.py",
      "import kit": "tests/kit/src/kit.py",
      "import api": "backend/api/__init__.py",
      "import logging, grpc, requests": "",
    },
  ));

test("a script or test finds its neighbours, and its own project before another", () =>
  check("b/tests/x.py", "a/setup.py a/app/__init__.py b/setup.py b/app/__init__.py b/tests/helpers.py", {
    "import helpers, app": "b/app/__init__.py b/tests/helpers.py",
  }));
