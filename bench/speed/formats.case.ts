import { parquetOf } from "../../src/table/readers/test-files.ts";
import type { SpeedCase } from "./case.ts";
import { generate, writeScratch } from "./data.ts";
import { inTurns, measureTask } from "./measure.ts";

const TASKS = new URL("reading-tasks.ts", import.meta.url).href;
const ROWS = 1_000_000;

export default [
  async () => {
    const columns = generate(ROWS, 20).features.map(({ schema: { name }, values }) => ({
      name,
      type: "DOUBLE" as const,
      data: values.map((value) => Math.round(1e4 * value) / 1e4),
    }));
    const lines = Array.from({ length: ROWS }, (_, row) => columns.map(({ data }) => data[row]).join());
    const csv = writeScratch("formats.csv", [columns.map(({ name }) => name).join(), ...lines].join("\n"));
    const parquet = writeScratch("formats.parquet", parquetOf(columns, ROWS / 4));
    return {
      work: "Reading 1,000,000 × 20 from Parquet",
      peer: "itself from CSV",
      ...(await inTurns(
        () => measureTask(TASKS, "copse", parquet),
        () => measureTask(TASKS, "copse", csv),
      )),
    };
  },
  ...[5, 17].map((digits) => async () => ({
    work: `Parsing 5 million numbers of ${digits} digits`,
    peer: "Number",
    ...(await inTurns(
      () => measureTask(TASKS, "numbers", { parser: "plain", digits }),
      () => measureTask(TASKS, "numbers", { parser: "Number", digits }),
    )),
  })),
] satisfies SpeedCase;
