import fc from "fast-check";
import { expect, test } from "vitest";
import { fingerprintOf } from "./fingerprint.ts";
import { asSet } from "./merge.ts";

const treesOf = (names) => [...names].map((name) => ({ name, tree: { nodes: [name] } }));

test("a merge keeps what either side added, and drops only what one of them removed", () => {
  const names = fc.subarray([..."abcdef"]);
  fc.assert(
    fc.property(names, names, names, (ours, theirs, base) => {
      const stays = (name) =>
        base.includes(name)
          ? ours.includes(name) && theirs.includes(name)
          : ours.includes(name) || theirs.includes(name);
      const merged = asSet(treesOf(ours), treesOf(theirs), treesOf(base));
      expect(merged.map(({ name }) => name).sort()).toEqual([..."abcdef"].filter(stays));
    }),
    { seed: 1 },
  );
});

test("an edited tree keeps its place, and two tabs' edits of one tree both stay", () => {
  const [a, b] = treesOf("ab");
  const [ours, theirs] = [1, 2].map((cut) => ({ name: "a", tree: { nodes: [cut] } }));
  expect(asSet([ours, b], [a, b], [a, b])).toEqual([ours, b]);
  expect(asSet([ours, b], [theirs, b], [a, b])).toEqual([ours, b, theirs]);
});

test("a fingerprint never changes, since links hold it", async () => {
  expect(await fingerprintOf(new Blob(["height,kind\n1,short\n9,tall\n"]))).toBe("f03a546502e29637");
});

test("a fingerprint tells apart files that differ in two bits, in length, or only in a later slice", async () => {
  const flipped = (size, ...bits) => {
    const bytes = new Uint8Array(size);
    for (const bit of bits) bytes[bit >> 3] ^= 1 << (bit % 8);
    return new Blob([bytes]);
  };
  const files = [0, 1, 13, 14, 5e6].map((size) => flipped(size));
  files.push(flipped(5e6, 0), flipped(5e6, 8 * 5e6 - 1));
  for (let one = 0; one < 104; one++) for (let two = 0; two < one; two++) files.push(flipped(13, one, two));
  expect(new Set(await Promise.all(files.map(fingerprintOf))).size).toBe(files.length);
});
