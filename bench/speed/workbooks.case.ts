import { gaussian, type Random, randomIndex, seededRandom } from "../../src/core/random.ts";
import { type TestCell, workbookOf } from "../../src/table/readers/workbook/test-workbook.ts";
import type { SpeedCase, SpeedResult } from "./case.ts";
import { writeScratch } from "./data.ts";
import { inTurns, measurePython, measureTask } from "./measure.ts";

const TASKS = new URL("reading-tasks.ts", import.meta.url).href;
const ROWS = 100_000;

type Cell = (random: Random, row: number) => TestCell;

const measurement: Cell = (random) => Number(gaussian(random).toFixed(4));
const amount: Cell = (random) => ({ value: randomIndex(random, 1e6) / 100, format: "$#,##0.00" });
const share: Cell = (random) => ({ value: randomIndex(random, 1000) / 1000, format: "0.0%" });
const day: Cell = (random) => ({ value: 44_000 + randomIndex(random, 1000), format: "yyyy-mm-dd" });
const region: Cell = (random) => ["north", "south", "east", "west"][randomIndex(random, 4)];
const ticket: Cell = (_, row) => `TK-${row}`;

async function besidePandas(name: string, cells: Cell[]): Promise<SpeedResult> {
  const random = seededRandom(0);
  const rows = Array.from({ length: ROWS }, (_, row) => cells.map((cell) => cell(random, row)));
  const path = writeScratch(
    `${name}.xlsx`,
    workbookOf({ S: [cells.map((_, place) => `x${place}`), ...rows] }),
  );
  return {
    work: `A workbook of 100,000 × ${cells.length}: ${name}`,
    peer: "pandas with calamine",
    ...(await inTurns(
      () => measureTask(TASKS, "copse", path),
      () => measurePython("pandas_workbook.py", [path]),
    )),
  };
}

export default [
  () => besidePandas("numbers", [...new Array(19).fill(measurement), region]),
  () =>
    besidePandas("business", [
      ticket,
      day,
      amount,
      amount,
      share,
      measurement,
      measurement,
      measurement,
      region,
      region,
    ]),
] satisfies SpeedCase;
