import { gaussian, type Random, randomIndex, seededRandom } from "../../src/core/random.ts";
import type { SpeedCase, SpeedResult } from "./case.ts";
import { writeScratch } from "./data.ts";
import { inTurns, measureTask } from "./measure.ts";

const TASKS = new URL("reading-tasks.ts", import.meta.url).href;
const COLUMNS = 20;
const BYTES = 100e6;

type Cell = (random: Random, row: number) => string | number;

const measurement: Cell = (random) => gaussian(random).toFixed(4);
const fullPrecision: Cell = (random) => gaussian(random);
const amount: Cell = (random) => (random() < 0.03 ? "" : (1000 * random()).toFixed(2));
const visits: Cell = (random) => randomIndex(random, 100);
const region: Cell = (random) => ["north", "south", "east", '"west, coast"'][randomIndex(random, 4)];
const day: Cell = (random) =>
  new Date(Date.UTC(2022, 0, randomIndex(random, 1000))).toISOString().slice(0, 10);
const instant: Cell = (random) => new Date(1.6e12 + 1000 * randomIndex(random, 1e8)).toISOString();
const serial: Cell = (_, row) => row + 1;
const ticket: Cell = (_, row) => `TK-${row}`;
const times = (count: number, cell: Cell): Cell[] => new Array(count).fill(cell);
const BUSINESS = [...times(10, amount), ...times(4, visits), ...times(4, region)];

/** Saves a table that ends when `isLongEnough` says so, and gives its path. */
function writeCsv(
  name: string,
  cells: Cell[],
  isLongEnough: (rows: number, bytes: number) => boolean,
): string {
  const random = seededRandom(0);
  const lines = [cells.map((_, column) => `x${column}`).join(",")];
  for (let row = 0, bytes = 0; !isLongEnough(row, bytes); row++) {
    lines.push(cells.map((cell) => cell(random, row)).join(","));
    bytes += lines[row + 1].length + 1;
  }
  return writeScratch(`${name}.csv`, lines.join("\n"));
}

async function besidePapaparse(name: string, work: string, cells: Cell[]): Promise<SpeedResult> {
  const path = writeCsv(name, cells, (_, bytes) => bytes >= BYTES);
  return {
    work: `Reading 100 MB: ${work}`,
    peer: "papaparse, to strings",
    ...(await inTurns(
      () => measureTask(TASKS, "copse", path),
      () => measureTask(TASKS, "papaparse", path),
    )),
  };
}

async function filteringBesideReading(more: Cell[]): Promise<SpeedResult> {
  const cells = [day, amount, visits, region, ...more];
  const path = writeCsv(`to-filter-${cells.length}`, cells, (rows) => rows >= 1_000_000);
  return {
    work: `A filter and a formula on 1,000,000 × ${cells.length}`,
    copse: await measureTask(TASKS, "filterAndFormula", path),
    peer: "reading the file",
    theirs: await measureTask(TASKS, "copse", path),
  };
}

export default [
  () => besidePapaparse("measurements", "numbers of 5 digits", times(COLUMNS, measurement)),
  () => besidePapaparse("precise", "numbers of 17 digits", times(COLUMNS, fullPrecision)),
  () => besidePapaparse("business", "numbers, missing values, dates and labels", [serial, day, ...BUSINESS]),
  () => besidePapaparse("unique", "the same with a text id and a timestamp", [ticket, instant, ...BUSINESS]),
  () => filteringBesideReading([]),
  () => filteringBesideReading(BUSINESS.slice(2)),
  async () => {
    const read = (count: number) =>
      measureTask(
        TASKS,
        "copse",
        writeCsv(`${count}-rows`, times(COLUMNS, measurement), (rows) => rows >= count),
      );
    return {
      work: "Reading 1,000,000 × 20",
      copse: await read(1_000_000),
      peer: "a tenth of the rows",
      theirs: await read(100_000),
      comparesMemory: true,
    };
  },
] satisfies SpeedCase;
