import fc from "fast-check";
import { expect, test } from "vitest";
import { NOTE_FONT, textWidth } from "./measure.ts";
import { fitText, wrapApart, wrapText } from "./wrap.ts";

const room = (text: string) => textWidth(text, NOTE_FONT) + 0.01;

test("any text comes out within its width and its lines, and is whole unless it ends in an ellipsis", () => {
  const text = fc.string({ unit: "grapheme", maxLength: 80, size: "max" });
  fc.assert(
    fc.property(
      text,
      fc.integer({ min: 12, max: 200 }),
      fc.integer({ min: 1, max: 5 }),
      (label, width, most) => {
        const lines = wrapText(label, NOTE_FONT, width, most);
        expect(lines.length).toBeLessThanOrEqual(most);
        for (const line of lines) expect(textWidth(line, NOTE_FONT)).toBeLessThan(width + 1e-6);
        if (!lines.at(-1)?.endsWith("…"))
          expect(lines.join("").replace(/\s/g, "")).toBe(label.replace(/\s/g, ""));
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

test("lines break between words, and after underscores", () => {
  expect(wrapText("sepal length in cm", NOTE_FONT, room("sepal length i"), 3)).toEqual([
    "sepal length",
    "in cm",
  ]);
  expect(wrapText("monthly_charges", NOTE_FONT, room("monthly_cha"), 2)).toEqual(["monthly_", "charges"]);
});

test.each([
  ["experience", "experie…", ["experie…"]],
  ["in_partnership", "in_partner", ["in_", expect.stringMatching(/^partn.*…$/)]],
  ["Iris-setosa", "Iris-setos", ["Iris-", "setosa"]],
  ["monthlyIncome", "monthlyInc", ["monthly", "Income"]],
  ["顧客満足度", "顧客満", ["顧客満", "足度"]],
])("with whole words, %s comes apart only at a joint", (text, fits, lines) => {
  expect(wrapText(text, NOTE_FONT, room(fits), 3, true)).toEqual(lines);
});

test("a word is broken only where the text would otherwise be cut", () => {
  const width = room("a Immunode");
  expect(wrapText("a Immunodeficiency", NOTE_FONT, width, 2)).toEqual(["a Immunode", "ficiency"]);
  expect(wrapText("dna, few-present", NOTE_FONT, room("dna, few-presen"), 2)).toEqual([
    "dna,",
    "few-present",
  ]);
});

test("a cut never falls inside an emoji", () => {
  expect(fitText("👩‍🌾👩‍🌾👩‍🌾", NOTE_FONT, room("👩‍🌾👩…"))).toBe("👩‍🌾…");
});

test("line breaks and control characters become spaces", () => {
  expect(fitText("two\r\nlines\u0000here", NOTE_FONT, 200)).toBe("two lines here");
});

test("names that a cut would make alike lose what they share instead", () => {
  const names = [
    "Customer closed the account by phone",
    "Customer closed the account online",
    "Other reasons, not recorded",
  ];
  const shown = names.map(
    (name) =>
      wrapApart(
        name,
        () => names,
        (text) => wrapText(text, NOTE_FONT, 125, 1),
      )[0],
  );
  expect(shown).toEqual([
    "Customer…by phone",
    "Customer…online",
    expect.stringMatching(/^Other reasons.*…$/),
  ]);
});
