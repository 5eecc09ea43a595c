// Made-up tables, as R and pandas save them, and the types that a person would give the columns of any other.
import Papa from "papaparse";
import { gaussian, randomIndex, seededRandom } from "../src/core/random.ts";
import type { Table } from "../src/table/table.ts";

export type Kind = "integer" | "number" | "boolean" | "label" | "day" | "time" | "instant" | "clock";

export interface File {
  text: string;
  missing: string;
  /** A comma, unless given. */
  delimiter?: string;
  columns: [name: string, kind: Kind][];
}

const HOUR = 3_600_000;
const START = Date.UTC(2024, 1, 27);
const SOILS = ["clay", "Clay", " clay ", "loam", "Loam.", "tourbe é", "TOURBE É", "tourbe e", "İz", "泥炭"];
const AWKWARD = ["it's", 'a "b", c', "back\\slash", "$\u007benv:HOME}", "-- x", "AA", "Aa", "aa"];
const ZONES = [
  ["Z", 0],
  ["+09:00", 9],
  ["-03:30", -3.5],
] as const;

export const COLUMNS: File["columns"] = [
  ["id", "integer"],
  ["spend", "number"],
  ["Visits (n)", "integer"],
  ["member", "boolean"],
  ["soil", "label"],
  ['a `b` "c"', "label"],
  ["sown", "day"],
  ["seen", "time"],
  ["paid", "instant"],
  ["opens", "clock"],
  ["took", "label"],
  ["size", "label"],
  ["worth", "number"],
  ["renewed", "label"],
];

const quoted = (text: string): string => (/[",]|^ /.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

export function fileOf(style: "R" | "pandas", rows: number, seed: number): File {
  const random = seededRandom(seed);
  const pick = <T>(list: readonly T[]): T => list[randomIndex(random, list.length)];
  const missing = style === "R" ? "NA" : "";
  const iso = (instant: number): string => new Date(instant).toISOString().slice(0, -1);
  const lines = Array.from({ length: rows }, (_, row) => {
    // Across 100 and 1,000, where text sorts otherwise than numbers do.
    const spend = Math.round(10 * Math.exp(5 + 1.5 * gaussian(random))) / 10;
    const [visits, member] = [randomIndex(random, 14), random() < 0.5];
    const [soil, awkward] = [randomIndex(random, SOILS.length), randomIndex(random, AWKWARD.length)];
    // A few days, so that a zone's hours move many rows across a cut.
    const [sown, seen, paid] = [
      24 * HOUR * randomIndex(random, 6),
      ...[0, 1].map(() => randomIndex(random, 96 * HOUR)),
    ];
    const [zone, east] = pick(ZONES);
    const worth =
      Math.log(spend) / 2 +
      visits / 5 +
      Number(member) +
      soil / 4 +
      (awkward % 3) / 2 +
      (sown + seen + 2 * paid) / (60 * HOUR);
    const truth = style === "R" ? ["FALSE", "TRUE"] : ["False", "True"];
    const cells = [
      spend,
      visits,
      truth[Number(member)],
      SOILS[soil],
      AWKWARD[awkward],
      iso(START + sown).slice(0, 10),
      iso(START + seen)
        .slice(0, 19)
        .replace("T", " "),
      iso(START + paid + east * HOUR) + zone,
      iso(seen).slice(11, 19),
      `${25 + 5 * visits}:${10 + soil}.5`,
      ["Low", "Medium", "High"][awkward % 3],
    ].map((cell) => (random() < 0.1 ? missing : String(cell)));
    return [String(row), ...cells, worth.toFixed(3), ["no", "it's \\ é", "yes"][Math.floor(worth / 1.5) % 3]];
  });
  const text = [COLUMNS.map(([name]) => name), ...lines]
    .map((cells) => `${cells.map(quoted).join(",")}\n`)
    .join("");
  return { text, missing, columns: COLUMNS };
}

const PATTERNS: [Kind, RegExp][] = [
  ["integer", /^-?\d{1,9}$/],
  ["day", /^\d{4}-\d\d-\d\d$/],
];

/** The columns take the table's names, since a database wants one for each, and no two the same. */
export function described(text: string, { columns, delimiter }: Table): File {
  const rows = Papa.parse<string[]>(text.trim(), { delimiter }).data.slice(1);
  const kindOf = (place: number): Kind =>
    PATTERNS.find(([, pattern]) => rows.every((cells) => pattern.test(cells[place])))?.[0] ?? "label";
  return { text, missing: "", delimiter, columns: columns.map(({ name }, place) => [name, kindOf(place)]) };
}
