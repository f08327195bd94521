import { decodeFile, messageOf, showRawBytes } from "@muster/host";
import { parseXml, XmlElement } from "@rgrove/parse-xml";

export type Outcome = "passed" | "failed" | "skipped";

export interface TestCase {
  /** Its suites, class and name, outermost first. */
  titles: string[];
  /** Attributes that may name its source file, likeliest first. */
  places: string[];
  outcome: Outcome;
  message: string;
}

export class BadReport extends Error {}

/** Runners copy terminal colours into their reports, though XML forbids control characters. */
const FORBIDDEN = /[^\t\n\r\x20-\ufffd]|&#(0*([0-8]|1[124-9]|2\d|3[01])|x0*([0-8bcef]|1[\da-f]));/gi;

const tagOf = (element: XmlElement) => element.name.replace(/^.*:/, "");
const childrenOf = (element: XmlElement) => element.children.filter((node) => node instanceof XmlElement);
const isFault = (element: XmlElement) => ["failure", "error"].includes(tagOf(element));

function outcomeOf(test: XmlElement): Outcome {
  const children = childrenOf(test);
  const skip = children.find((child) => tagOf(child) === "skipped");
  // Node's runner lists the failure of a test marked `todo`, and does not count it.
  if (skip?.attributes.type === "todo") return "skipped";
  const status = test.attributes.status ?? "";
  if (children.some(isFault) || /^(fail|error)/i.test(status)) return "failed";
  return skip || /^(skip|notrun|disabled)/i.test(status) ? "skipped" : "passed";
}

function* casesIn(element: XmlElement, suites: readonly XmlElement[]): Generator<TestCase> {
  const describe = (titles: (string | undefined)[], places: (string | undefined)[], fault?: XmlElement) => ({
    titles: [...suites.map((suite) => suite.attributes.name), ...titles].flatMap((title) => title || []),
    places: [...places, ...suites.flatMap(({ attributes }) => [attributes.file, attributes.name])].flatMap(
      (place) => place || [],
    ),
    message: fault?.attributes.message || fault?.text || "",
  });
  const tag = tagOf(element);
  if (tag === "testcase") {
    const { file, classname, name } = element.attributes;
    const fault = childrenOf(element).find(isFault);
    const test = {
      ...describe([classname, name], [file, classname || name], fault),
      outcome: outcomeOf(element),
    };
    // Jest gives the whole title twice, and names the suite after whichever test comes first in the file.
    yield name && name === classname ? { ...test, titles: [name.trim()] } : test;
  } else if (isFault(element)) {
    yield { ...describe(["(outside any test)"], [], element), outcome: "failed" };
  } else if (tag === "testsuite" || tag === "testsuites") {
    const inner = tag === "testsuite" ? [...suites, element] : suites;
    for (const child of childrenOf(element)) yield* casesIn(child, inner);
  }
}

/** The tests of a JUnit report. Undefined for XML of another kind. */
export function parseReport(bytes: Buffer): TestCase[] | undefined {
  let root: XmlElement | null;
  try {
    root = parseXml(showRawBytes(decodeFile(bytes).text).replace(FORBIDDEN, "").trim(), {
      ignoreUndefinedEntities: true,
    }).root;
  } catch (error) {
    throw new BadReport(messageOf(error).split("\n")[0]);
  }
  return root && /^testsuites?$/.test(tagOf(root)) ? [...casesIn(root, [])] : undefined;
}
