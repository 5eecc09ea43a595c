import Papa from "papaparse";
import { seededRandom } from "../core/random.ts";

/** In every cell that no tree needs, in one case or another. */
export const MARKER = /secret/i;

const random = seededRandom(3);
const rows = Array.from({ length: 240 }, (_, row) => {
  const [dose, soil] = [Math.round(100 * random()), row % 4 < 2 ? "clay" : "sand"];
  return [
    `SECRET patient ${row}`,
    row === 5 ? "secret doctor 2" : `SECRET doctor ${row % 3}`,
    `SECRET ward ${row % 2}`,
    row === 9 ? "SECRET floor" : 7,
    soil,
    row === 11 ? 'ring "SECRET" back, SECRET 5" tall' : dose,
    dose > 40 && soil === "clay" ? "yes" : "no",
  ];
});

/**
 * `relapse` follows from `dose` and `soil`. `patient` is left out by default, `doctor` is for the test to exclude, and
 * `ward` and `floor` are of no use. There are stray cells above the table, in it and below it.
 */
export const PRIVATE_CSV = Papa.unparse([
  ["SECRET export of the clinic"],
  [],
  ["patient", "doctor", "ward", "floor", "soil", "dose", "relapse"],
  ...rows,
  ["# SECRET footnote"],
]);
