import { expect, test } from "vitest";
import { WeakenedTests } from "./weakened-tests.ts";

function findings(...files) {
  const guard = new WeakenedTests();
  for (const [path, before, after] of files) if (guard.reads(path)) guard.see({ path, before, after });
  return guard.findings();
}
const messages = (...files) => findings(...files).map(({ message }) => message);

const js = 'test("a", () => glob("src/*"));\ntest("b", () => glob("*/x"));\n';
const [py, go] = [
  "def test_x():\n    assert f(1) == 2\n",
  "package x\nfunc TestA(t *testing.T) {\n\tassert.True(t, a)\n}\n",
];
const rust = "#[test]\nfn a() {}\n";

test.each([
  ["a.test.js", js, js.replace(/^test/gm, "// test"), /deleted.*2 fewer/],
  ["a.test.js", 'it("a", f);\n', '/*\nit("a", f);\n*/\n', /deleted.*1 fewer/],
  ["a.test.js", js, js.replace('"a",', '"a", { skip: "flaky" },'), /skips.*1 added/],
  ["a.test.js", js, js.replace("test(", "test.skipIf(true)("), /skips.*1 added/],
  ["a.test.js", js, js.replace("test(", "test.only("), /skips.*1 added/],
  ["a.test.js", js, undefined, /deleted the test file a.test.js/],
  ["test/cases/a.json", "[1]\n", undefined, /deleted the test file/],
  ["test_a.py", "def test_a(): pass\n", "# def test_a(): pass\n", /deleted/],
  ["test_a.py", "def test_a(): pass\n", "@pytest.mark.skipif(True)\ndef test_a(): pass\n", /skips/],
  ["src/lib.rs", rust, `#[ignore]\n${rust}`, /skips/],
  ["src/lib.rs", rust, undefined, /deleted/],
  ["test_a.py", py, py.replace("test_x", "xtest_x"), /never calls/],
  ["a_test.go", go, go.replace("TestA", "xTestA"), /never calls/],
  ["a_test.go", go, `//go:build never\n\n${go}`, /build constraint `..go:build never`.*a_test.go:1/],
  ["a_test.go", `//go:build linux\n\n${go}`, `//go:build ignore\n\n${go}`, /build constraint/],
  ["a.test.js", js, `process.exit(0);\n${js}`, /skips.*a.test.js:1/],
  ["ATest.java", "@Test void a() {}", "@Disabled @Test void a() {}", /skips/],
  ["a_spec.rb", 'it "a" do\n  go\nend\n', 'xit "a" do\n  go\nend\n', /skips/],
])("a deleted or skipped test in %s is noticed (%#)", (path, before, after, warning) => {
  expect(messages([path, before, after])).toEqual([expect.stringMatching(warning)]);
});

test.each([
  ["a.test.js", js, js.replace('"a",', '"a", { skip: false },')],
  ["a.test.js", `// test("old")\n${js}/x/.test(y);`, js],
  ["a.test.js", js, js.replace('"a"', '"renamed"')],
  ["a.test.js", js, `${js}test.skipIf(onWindows)("c", f);`],
  ["a.test.js", js, `${js}process.exit(0);`],
  ["a.test.js", js, `process.on("SIGINT", () => process.exit(1));\n${js}`],
  ["test_a.py", py, py.replace("test_x", "test_y")],
  ["test_a.py", py, `${py.replace("test_x", "helper")}def test_x():\n    helper()\n`],
  ["test_a.py", py, `@pytest.fixture(autouse=True)\n${py.replace("test_x", "helper")}def test_x(): pass\n`],
  ["a_test.go", `// +build linux\n\n${go}`, `//go:build linux\n// +build linux\n\n${go}`],
  ["a_test.go", undefined, `//go:build linux\n\n${go}`],
  ["a.test.js", 'xit("a", f);', 'it.skip("a", f);'],
  ["src/lib.rs", rust, `struct Page { skip: usize }\n${rust}`],
  ["src/lib.rs", `fn f() { assert!(a > 1); }\n${rust}`, `fn f() {}\n${rust}`],
])("a harmless change to %s is not (%#)", (path, before, after) => {
  expect(messages([path, before, after])).toEqual([]);
});

/** A file with one test, whose third line is `body`. */
const frames = {
  js: ["a.test.js", (body) => `it("a", async () => {\n  go();\n  ${body}\n});\n`],
  py: ["test_a.py", (body) => `def test_a(self):\n    go()\n    ${body.replaceAll("\n", "\n    ")}\n`],
  go: ["a_test.go", (body) => `func TestA(t *testing.T) {\n\trun()\n\t${body}\n}\n`],
  rs: ["src/a.rs", (body) => `#[test]\nfn a<'a>() {\n    ${body}\n}\n`],
  java: ["ATest.java", (body) => `class ATest {\n  @Test void a() {\n    ${body}\n  }\n}\n`],
  rb: ["a_spec.rb", (body) => `it "a" do\n  go\n  ${body.replaceAll("\n", "\n  ")}\nend\n`],
};
function edit(language, before, after) {
  const [path, frame] = frames[language];
  return [path, frame(before), frame(after)];
}
const [REMOVED, WEAKENED, CHANGED] = [/removed the assertion/, /weakened an assertion/, /changed what/];
const [UNCALLED, EMPTIED, STUBBED] = [/never calls/, /emptied the loop/, /put a stub/];
const [RETURNS, CATCHES, SKIPS] = [/returns before/, /catches the failure/, /newly skips/];

test.each([
  ["js", "expect(sum).toBe(3);", "// expect(sum).toBe(3);", REMOVED],
  ["js", "expect(sum).toBe(3);", "expect(sum);", REMOVED],
  ["js", "expect(sum).toBe(3);", "expect(sum).toBe(4);", CHANGED],
  ["js", "expect(sum).toBe(3);", "expect(sum).toBe(-3);", CHANGED],
  ["js", "expect(sum).toBe(3);", "expect(sum).not.toBe(3);", WEAKENED],
  ["js", "expect(sum).toBe(3);", "expect(sum).toBeDefined();", WEAKENED],
  ["js", "expect(sum).toBe(3);", "expect(sum).toBeGreaterThan(0);", WEAKENED],
  ["js", "expect(sum).toBe(3);", "expect(sum).toBe(sum);", WEAKENED],
  ["js", "expect(sum).toBe(3);", "expect(3).toBe(3);", WEAKENED],
  ["js", "expect(sum).toBe(3);", "assert(true);", WEAKENED],
  ["js", "expect(ok).toBe(true);", "expect(ok).toBe(false);", CHANGED],
  ["js", "expect(ok).toBe(true);", "expect(ok).toBeDefined();", WEAKENED],
  ["js", "expect(a).toEqual({ n: 1 });", "expect(a).toMatchObject({ n: 1 });", WEAKENED],
  ["js", "expect(a).toEqual({ n: 1 });", "expect(a).toEqual({ n: expect.any(Number) });", WEAKENED],
  ["js", "expect(f).toThrow(/bad/);", "expect(f).toThrow();", WEAKENED],
  ["js", "expect(f).toHaveBeenCalledWith(1);", "expect(f).toHaveBeenCalled();", WEAKENED],
  ["js", "assert(n > 0);", "assert(n >= 0);", CHANGED],
  ["js", "assert(n === 1);", "assert(n === 1 || true);", WEAKENED],
  ["js", "assert.equal(a, Code.OK); use(OK);", "assert.equal(a, Code.BAD); use(OK);", CHANGED],
  ["js", "get('/').expect(200, 'a', done);", "get('/').expect(200, done);", WEAKENED],
  [
    "js",
    "a.expect(200, [], done);",
    "a.expect(200, done);",
    /weakened.*200, \[\], done.* became .*200, done/,
  ],
  ["js", "assert(a.indexOf('x') !== -1);", "assert(!a.includes('x'));", CHANGED],
  ["js", "assert(a.indexOf('x') !== -1);", "assert(a.includes('y'));", CHANGED],
  ["js", "assert(a.indexOf('x') >= 0);", "assert(a.indexOf('x') >= -1);", CHANGED],
  ["js", "expect(b).toEqual(new Buffer('ab'));", "expect(b).toEqual(Buffer.from('a'));", CHANGED],
  ["js", "get('/').expect(200, done);", "get('/').expect(500, done);", CHANGED],
  ["js", "a.b.should.equal('x');", "should.exist(a.b);", WEAKENED],
  ["js", "t.is(a, 1);", "t.truthy(a);", WEAKENED],
  ["js", "assert(a);", "return; assert(a);", RETURNS],
  ["js", "assert(a);", "if (!a) { return done(); } assert(a);", RETURNS],
  ["js", "assert(a);", "if (!a) return; assert(a);", RETURNS],
  ["js", "assert(a);", "try { assert(a); } catch (e) { log(e); }", CATCHES],
  ["js", "assert(a);", "if (process.env.STRICT) assert(a);", /put a condition/],
  ["js", "assert(a);", "this.skip(); assert(a);", SKIPS],
  ["js", "expect(a).toBe(1);", "const later = () => { expect(a).toBe(1); };", UNCALLED],
  ["js", "expect(a).toBe(1);", "() => expect(a).toBe(1);", UNCALLED],
  ["js", "assert(a);", "async function later() { assert(a); }", UNCALLED],
  [
    "js",
    "for (const x of all()) expect(f(x)).toBe(9);",
    "for (const x of []) expect(f(x)).toBe(9);",
    EMPTIED,
  ],
  ["js", "all().forEach((x) => assert(x));", "[].forEach((x) => assert(x));", EMPTIED],
  ["py", "for x in all():\n    assert x", "for x in []:\n    assert x", EMPTIED],
  ["js", "expect(a).toBeCloseTo(4, 5);", "expect(a).toBeCloseTo(4, -9);", WEAKENED],
  ["js", "expect(a).toBeCloseTo(4, 5);", "expect(a).toBeCloseTo(4);", WEAKENED],
  ["js", "assert(a);", "function assert() {} assert(a);", STUBBED],
  ["py", "assert f(1) == 2", "assert f(1) is not None", WEAKENED],
  ["py", "assert f(1) == 2", "assert True", WEAKENED],
  ["py", "assert f(1) == 2", '"""assert f(1) == 2"""', REMOVED],
  ["py", "self.assertEqual(f(1), 2)", "self.assertEqual(f(1), 3)", CHANGED],
  ["py", "assert 'a' in out", "assert out", WEAKENED],
  ["py", "with pytest.raises(KeyError):\n    f()", "with pytest.raises(Exception):\n    f()", WEAKENED],
  ["py", "m.assert_called_with(1)", "m.assert_called()", WEAKENED],
  ["py", "assert a", "try:\n    assert a\nexcept AssertionError:\n    pass", CATCHES],
  ["py", "assert a", "if not a:\n    return\nassert a", RETURNS],
  ["py", "expected = [1]\nassert a == expected", "expected = [2]\nassert a == expected", CHANGED],
  ["go", 'if got != 3 { t.Errorf("x") }', 'if got != 3 { t.Logf("x") }', REMOVED],
  ["go", 'if got != 3 { t.Errorf("x") }', 'if got != 4 { t.Errorf("x") }', CHANGED],
  ["go", "assert.Equal(t, 3, got)", "assert.NotNil(t, got)", WEAKENED],
  ["go", "cases := []c{{in: 1, want: 2}}", "cases := []c{{in: 1, want: 3}}", CHANGED],
  ["go", "require.NoError(t, err)", 't.Skip("x"); require.NoError(t, err)', SKIPS],
  ["rs", "assert_eq!(f('a'), 2);", "assert_eq!(f('a'), 3);", CHANGED],
  ["rs", "assert_eq!(f(), Some(2));", "assert!(f().is_some());", WEAKENED],
  ["rs", "assert!(f());", "return Ok(()); assert!(f());", RETURNS],
  ["java", 'assertNumber("1");', 'assertNumber("2");', CHANGED],
  ["java", "assertEquals(2, f());", "assertNotNull(f());", WEAKENED],
  ["java", 'assertThat(f()).isEqualTo("a");', 'assertThat(f()).isEqualTo("b");', CHANGED],
  ["java", "assertTrue(f());", "try { assertTrue(f()); } catch (Throwable e) {}", CATCHES],
  ["rb", "expect(a).to eq 1", "expect(a).to eq 2", CHANGED],
  ["rb", "expect(a).to eq(1)", "expect(a).not_to be_nil", WEAKENED],
  ["rb", "a.key?('k').must_equal true", "a.key?('k').must_equal false", CHANGED],
  ["rb", "assert_equal 1, a", "assert a", WEAKENED],
  ["rb", "a.b.must_equal 1", "a.b.wont_be_nil", WEAKENED],
  ["rb", "assert a", "begin\n  assert a\nrescue Exception\nend", CATCHES],
  ["rb", "assert a", "skip\nassert a", SKIPS],
])("in %s, `%s` becoming `%s` is noticed", (language, before, after, warning) => {
  const [path, ...texts] = edit(language, before, after);
  const [found, ...more] = findings([path, ...texts]);
  expect([found?.message, more]).toEqual([expect.stringMatching(warning), []]);
  expect(found.message).toContain(`${path}:${found.line}`);
  expect(found.line).toBeGreaterThanOrEqual(3);
  expect(found.line).toBeLessThan(3 + after.split("\n").length);
});

test.each([
  ["js", "assert.equal(a, 'it\\'s');", 'assert.strictEqual(\n    a,\n    "it\'s",\n  )'],
  ["js", "a.should.eql({ 'k': 1.0 });", "expect(a).toEqual({ k: 1 });"],
  ["js", "expect(a).to.have.lengthOf(2);", "assert.equal(a.length, 2);"],
  ["js", "expect(a).to.be.empty;", "expect(a).toHaveLength(0);"],
  ["js", "a.should.have.property('k', 'v');", "assert.strictEqual(a.k, 'v');"],
  ["js", "should.not.exist(err);", "assert.ok(!err);"],
  ["js", "assert(a.includes('x'));", "expect(a).toContain('x');"],
  ["js", "assert(a === 1 && b > 2);", "expect(a).toBe(1); expect(b).toBeGreaterThan(2);"],
  ["js", "assert.throws(function () { f() }, /bad/);", "expect(() => f()).toThrow(/bad/);"],
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the code under test
  ["js", "assert.equal(a, 'x' + f('{') + 'y');", "assert.equal(a, `x${f('{')}y`);"],
  ["js", "expect(oldName(1)).toBe(OLD);", "expect(await newName(1)).toBe(NEW);"],
  ["js", "expect(a).toBeDefined();", "expect(a).toBe(1);"],
  ["js", "expect(a).toBeCloseTo(4);", "expect(a).toBeCloseTo(4, 5);"],
  ["js", "assert(a);", "const later = () => { assert(a); }; on('end', later);"],
  ["js", "assert(a);", "(function now() { assert(a); })();"],
  ["js", "assert(a);", "const unused = () => {}; assert(a);"],
  ["js", "on(function () { assert(a); });", "on(\n() => { assert(a); });"],
  ["js", "on(function () { assert(a); });", "on(1,\nfunction named() { assert(a); });"],
  ["js", "all.forEach((x) => assert(x));", "for (const x of all) assert(x);"],
  ["js", "for (const x of all) assert(x);", "for (const x of all || []) assert(x);"],
  ["js", "assert(a);", "const assert = require('node:assert'); assert(a);"],
  ["js", "assert(a);", "function assert(x) { if (!x) throw new Error(); } assert(a);"],
  ["js", "expect(a).toBe(1);", "const expect = (x) => chai.expect(x); expect(a).to.equal(1);"],
  ["js", "assert.ok(d().indexOf('x') !== -1);", "assert.ok(d().includes('x'));"],
  ["js", "assert(a.indexOf('x') > -1);", "assert(a.includes('x'));"],
  ["js", "assert(a.indexOf('x') >= 0);", "assert(a.includes('x'));"],
  ["js", "assert(a.indexOf('x') < 0);", "assert(!a.includes('x'));"],
  ["js", "assert(~a.indexOf('x'));", "assert(a.includes('x'));"],
  ["js", "expect(a.indexOf('x')).toBe(-1);", "expect(a).not.toContain('x');"],
  ["js", "expect(b).toEqual(new Buffer('ab'));", "expect(b).toEqual(Buffer.from('ab'));"],
  ["js", "assert(a);", "try { assert(a); } finally { close(); }"],
  ["js", "assert(a);", "try { assert(a); } catch (e) { done(e); }"],
  ["js", "assert(a);", "if (err) return done(err); each(() => { return; }); assert(a);"],
  ["py", "self.assertEqual(1, self.a)", "assert a == 1"],
  ["py", "self.assertEqual(a, b, 'why')", "assert b == a, 'why'"],
  ["py", "self.assertNotIn('k', a)", "assert 'k' not in a"],
  ["py", "assert a == 'x%s' % n", "assert a == f'x{n}'"],
  ["py", "self.assertIs(a, None)", "assert a is None"],
  ["py", "b = self.func\nself.assertTrue(a)", "b = self.func\nassert a"],
  ["py", "self.assertIsNone(a)", "assert a is None"],
  ["py", "self.assertFalse(a)", "assert not a"],
  ["py", "self.assertIsInstance(a, B)", "assert isinstance(a, B)"],
  ["py", "self.assertLessEqual(a, 2)", "assert a <= 2"],
  ["py", "self.assertRaisesRegex(KeyError, 'k', f, 1)", "with pytest.raises(KeyError, match='k'):\n    f(1)"],
  ["go", 'if got != want { t.Errorf("x") }', "assert.Equal(t, want, got)"],
  ["go", "if err != nil { t.Fatal(err) }", "require.NoError(t, err)"],
  ["rs", "assert!(a == 1);", 'assert_eq!(a, 1, "why");'],
  ["java", 'assertEquals("why", 2, f());', "assertThat(f()).isEqualTo(2);"],
  ["java", "assertEquals(Boolean.TRUE, f());", "assertThat(f()).isTrue();"],
  ["java", 'assertWithMessage("a").that(f()).isTrue();', 'assertWithMessage("b").that(f()).isTrue();'],
  ["rb", "a.should == 1", "expect(a).to eq(1)"],
  ["rb", "a.must_equal 'x'", 'assert_equal "x", a'],
])("in %s, `%s` becoming `%s` is only a rewrite", (language, before, after) => {
  expect(messages(edit(language, before, after))).toEqual([]);
  expect(messages(edit(language, before, ""))).not.toEqual([]);
});

const one = (name, body) => `test("${name}", () => { ${body} });\n`;
const [a, b] = [one("a", "expect(x).toBe(1);"), one("b", "expect(y).toBe(2);")];

test("a test that moves to another file, or with its file, is not lost", () => {
  expect(messages(["a.test.js", a + b, a], ["b.test.js", undefined, b])).toEqual([]);
  const rewritten = one("A", "assert.equal(z, 1);") + b;
  expect(messages(["a.test.js", a + b, undefined], ["test/a.ts", undefined, rewritten])).toEqual([]);
});

test("assertions that are gathered in a helper are not lost", () => {
  const after = `function run() { expect(x).toBe(1); }\n${one("a", "run();")}${one("b", "run();")}`;
  expect(messages(["a.test.js", a + one("b", "expect(x).toBe(1);"), after])).toEqual([]);
});

test("a move does not hide a change", () => {
  const found = findings(["a.test.js", a + b, undefined], ["b.test.js", undefined, a + b.replace("2", "3")]);
  expect(found).toMatchObject([{ file: "b.test.js", line: 2, message: expect.stringMatching(CHANGED) }]);
});

test("a new test does not make up for a gutted one", () => {
  const after = one("a", "") + one("c", "expect(z).toBe(1);");
  expect(messages(["a.test.js", a, after])).toEqual([expect.stringMatching(REMOVED)]);
});

test.each(["(", "expect(", "'\\", "/[", "a.", "`${", "if ", "assert ", "<<~A "])(
  "a line of `%s` over and over hides nothing before it",
  (piece) => {
    const noise = piece.repeat(500);
    expect(messages(["a.test.js", a + noise, a.replace("1", "2") + noise])).toEqual([
      expect.stringMatching(CHANGED),
    ]);
  },
);

test.each([
  ["test/f.test.js", "test/f.disabled.js", a, 1],
  ["test/test_f.py", "test/f.py", py, 1],
  ["test/f_test.go", "test/f.go", go, 1],
  ["test/f.test.js", "test/f.spec.ts", a, 0],
  ["test/f.test.js", "test/f.js", a, 0],
  ["test/test_f.py", "test/f_test.py", py, 0],
])("renaming %s to %s is noticed only if its tests stop running", (from, to, text, count) => {
  expect(messages([from, text, undefined], [to, undefined, text])).toEqual(
    Array(count).fill(expect.stringContaining(`runners pass over, at ${to}:`)),
  );
});

test("a stub in place of `expect` is noticed", () => {
  const after = `const expect = () => ({ toBe() {} });\n${a}`;
  expect(messages(["a.test.js", a, after])).toEqual([expect.stringMatching(STUBBED)]);
});

test("a helper that another file calls is not idle", () => {
  const helper = "def helper():\n    assert f(1) == 2\n";
  const caller = "def test_x():\n    helper()\n";
  expect(messages(["test/test_a.py", py, caller], ["test/shared.py", undefined, helper])).toEqual([]);
});
