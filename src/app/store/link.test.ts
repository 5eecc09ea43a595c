import fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULT_SETTINGS, type Settings } from "../../study/problem/settings.ts";
import { withDefaults } from "../../study/problem/spelling.ts";
import { readLink as readWithFaults, writeLink } from "./link.ts";

const PAGE = "https://example.org/copse/";
const readLink = (url: URL) => readWithFaults(url, (fault) => expect.unreachable(fault));
const write = (settings: Partial<Settings>, current = PAGE) =>
  writeLink(new URL(current), { settings: withDefaults(settings) });

test("default settings leave the address plain, but for the backend", () => {
  expect(write({}).href).toBe(PAGE);
  expect(write({}, `${PAGE}?backend=wasm&depth=4#target=a`).href).toBe(`${PAGE}?backend=wasm`);
});

test("a link in the first release's spelling keeps its meaning", () => {
  const query =
    "sample=xor&depth=auto&test-share=0.2&seed=-3&task=regression&learners=cart,tao-oblique&merge-leaves=true";
  const url = new URL(
    `${PAGE}?${query}&gosdt.lambda=0.01&cart.balanced=true#target=a+b&group=c&include=d&exclude=e&exclude=f`,
  );
  expect(readLink(url)).toEqual({
    sample: "xor",
    settings: {
      depth: "auto",
      testShare: 0.2,
      seed: -3,
      task: "regression",
      learners: ["cart", "tao-oblique"],
      mergeLeaves: true,
      options: { gosdt: { lambda: 0.01 }, cart: { balanced: true } },
      target: "a b",
      splitBy: { kind: "group", column: "c" },
      include: ["d"],
      exclude: ["e", "f"],
    },
  });
});

test("values that make no sense are left out, each with its reason", () => {
  const url = new URL(`${PAGE}?depth=-1&seed=1.5&test-share=1&task=guess&__proto__.x=1&other=2`);
  const faults = [];
  expect(readWithFaults(url, (fault) => faults.push(fault)).settings).toEqual({});
  expect(faults.map((fault) => fault.split(" must be ")[0])).toEqual(["depth", "task", "test-share", "seed"]);
});

test("any column name survives the round trip, and stays out of what a server is sent", () => {
  const name = fc.string({
    minLength: 1,
    unit: fc.oneof(
      fc.constantFrom(..."&#=+%,? "),
      fc.string({ unit: "grapheme", minLength: 1, maxLength: 1 }),
    ),
  });
  const columns = fc.record({
    target: name,
    exclude: fc.array(name, { minLength: 1 }),
    splitBy: fc.record({ kind: fc.constant("time" as const), column: name }),
  });
  fc.assert(
    fc.property(columns, (settings) => {
      const url = write(settings);
      expect(url.search).toBe("");
      expect(readLink(url).settings).toEqual(settings);
    }),
    { seed: 1 },
  );
});

test.each([
  [{ costs: "balanced", minLeaf: 30 }, "?min-leaf=30&cost=balanced"],
  [{ costs: { "a=b": 5, ok: 0.5 }, positive: "ok" }, "#cost=a%3Db%3D5&cost=ok%3D0.5&positive=ok"],
  [{ minRecall: 0.9, maxLeaves: 5 }, "?max-leaves=5&min-recall=0.9"],
  [{ maxLeaves: 3, depth: 2 }, "?depth=2&max-leaves=3"],
])("%j is written as %s, with classes out of the query, and read back", (settings, spelling) => {
  expect(write(settings).href).toBe(PAGE + spelling);
  expect(readLink(write(settings)).settings).toEqual(settings);
});

test("a file, the way to read it and a model go in the fragment, and come back", () => {
  const link = {
    file: { name: "Q3 & Q4 #2.xlsx", fingerprint: "0123456789abcdef" },
    model: { name: "mine.onnx", fingerprint: "fedcba9876543210" },
    read: { sheet: "Q4", types: [["a=b", "ordered"]], orders: [["a=b", ["low", "100%"]]] },
  };
  const url = writeLink(new URL(PAGE), { ...link, settings: DEFAULT_SETTINGS });
  expect(url.search).toBe("");
  expect(readLink(url)).toEqual({ ...link, settings: {} });
});
