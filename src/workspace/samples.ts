import birdStrikesUrl from "../../node_modules/vega-datasets/data/birdstrikes.csv?url";
import gapminderUrl from "../../node_modules/vega-datasets/data/gapminder-health-income.csv?url";
import penguinsUrl from "../../node_modules/vega-datasets/data/penguins.json?url";
import weatherUrl from "../../node_modules/vega-datasets/data/seattle-weather.csv?url";
import { InputError } from "../core/input-error.ts";
import { seededRandom } from "../core/random.ts";
import { download } from "../runtime/model/download.ts";
import type { TableSource } from "../runtime/workers/protocol.ts";
import type { Problem } from "../study/problem/problem.ts";

export interface Sample {
  /** Used in links, so it never changes. */
  id: string;
  label: string;
  description: string;
  /** The columns that make it a fair problem. */
  problem: Pick<Problem, "target" | "exclude">;
  credit?: { text: string; url: string };
  csv: () => Promise<BlobPart>;
}

const FAA = { text: "FAA Wildlife Strike Database, public domain", url: "https://wildlife.faa.gov" };

export const SAMPLES: readonly Sample[] = [
  {
    id: "penguins",
    label: "Penguins",
    description: "Tell three species apart by beak, flipper and weight",
    problem: { target: "Species" },
    credit: {
      text: "Kristen Gorman and Palmer Station LTER, CC0",
      url: "https://github.com/allisonhorst/penguins",
    },
    csv: async () => recordsToCsv(await fetchSample(penguinsUrl)),
  },
  {
    id: "xor",
    label: "Noisy XOR",
    description: "No column helps alone, so greedy learners miss it",
    problem: { target: "class" },
    csv: async () => noisyXor(),
  },
  {
    id: "weather",
    label: "Seattle weather",
    description: "Five kinds of day, with dates",
    problem: { target: "weather" },
    credit: { text: "NOAA, public domain", url: "https://www.ncdc.noaa.gov/cdo-web/datatools/records" },
    csv: () => fetchSample(weatherUrl),
  },
  {
    id: "bird-strikes",
    label: "Bird strikes",
    description: "10,000 reports, with many categories and missing values",
    problem: { target: "Wildlife Size", exclude: ["Wildlife Species"] },
    credit: FAA,
    csv: () => fetchSample(birdStrikesUrl),
  },
  {
    id: "damage",
    label: "Aircraft damage",
    description: "A rare event: 3% of bird strikes do major damage",
    problem: { target: "Damage" },
    credit: FAA,
    csv: async () => substantialDamage(await fetchSample(birdStrikesUrl)),
  },
  {
    id: "gapminder",
    label: "Life expectancy",
    description: "Regression: predict a number for 187 countries",
    problem: { target: "health" },
    credit: { text: "Gapminder Foundation, CC BY 4.0", url: "https://www.gapminder.org" },
    csv: () => fetchSample(gapminderUrl),
  },
];

export function findSample(id: string): Sample {
  const sample = SAMPLES.find((candidate) => candidate.id === id);
  if (sample) return sample;
  const known = SAMPLES.map((candidate) => candidate.id).join(", ");
  throw new InputError(`There is no sample named "${id}". Choose from ${known}.`);
}

export async function sourceOfSample(sample: Sample): Promise<TableSource> {
  return { name: `${sample.id}.csv`, blob: new Blob([await sample.csv()]) };
}

function fetchSample(url: string): Promise<Uint8Array<ArrayBuffer>> {
  return download(url, "the sample");
}

/** The penguins come as JSON. No value needs quoting, and "." is one more spelling of missing. */
function recordsToCsv(json: Uint8Array): string {
  const records: Record<string, string | number | null>[] = JSON.parse(new TextDecoder().decode(json));
  const rows = records.map((record) => Object.values(record).map((value) => (value === "." ? null : value)));
  return [Object.keys(records[0]), ...rows].join("\n");
}

/** A few things that are known at the moment of a strike, and whether the FAA calls the damage substantial. No cell is quoted. */
function substantialDamage(csv: Uint8Array): string {
  const [names, ...rows] = new TextDecoder()
    .decode(csv)
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  const known = ["Wildlife Size", "Phase of flight", "Time of day", "Speed IAS in knots"];
  const cell = (row: string[], name: string): string => row[names.indexOf(name)];
  const lines = rows.map((row) => [
    ...known.map((name) => cell(row, name)),
    cell(row, "Effect Amount of damage") === "Substantial" ? "major" : "minor or none",
  ]);
  return [[...known, "Damage"], ...lines].join("\n");
}

/** The class says whether x and y have the same sign, and is wrong one time in ten. */
function noisyXor(): string {
  const random = seededRandom(1);
  const rows = Array.from({ length: 400 }, () => {
    const values = Array.from({ length: 4 }, () => Math.round(200 * random() - 100) / 100);
    const isSame = values[0] > 0 === values[1] > 0;
    return [...values, isSame === random() > 0.1 ? "same" : "opposite"];
  });
  return [["x", "y", "noise 1", "noise 2", "class"], ...rows].join("\n");
}
