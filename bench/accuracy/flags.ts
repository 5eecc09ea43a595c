import { join } from "node:path";
import { parseArgs } from "node:util";
import { DATA_FOLDER } from "../data-folder.ts";
import { type NamedTable, tablesIn } from "./tables.ts";

export interface Flags {
  tables(): AsyncGenerator<NamedTable>;
  /** Whether `--tables` named a folder. */
  ownTables: boolean;
  draws: number;
  depths: number[];
  /** ONNX files to run beside the shipped model. */
  models: string[];
  /** Where to write the experiment's chart. */
  plot?: string;
  /** Use all training rows and columns, in place of 256 and 10. */
  whole: boolean;
  /** Run LicketySPLIT too, in Python. */
  licketysplit: boolean;
}

/** The flags that all experiments share. `--tables` takes any folder of CSVs whose last column is the class. */
export function readFlags(defaults: { draws: number; depths?: number[]; folder?: string }): Flags {
  const { values } = parseArgs({
    options: {
      tables: { type: "string" },
      every: { type: "string", default: "1" },
      draws: { type: "string", default: String(defaults.draws) },
      depths: { type: "string", default: String(defaults.depths ?? 2) },
      model: { type: "string", multiple: true, default: [] },
      plot: { type: "string" },
      whole: { type: "boolean", default: false },
      licketysplit: { type: "boolean", default: false },
    },
  });
  const folder = values.tables ?? join(DATA_FOLDER, defaults.folder ?? "eval");
  return {
    ...values,
    tables: () => tablesIn(folder, Number(values.every)),
    ownTables: values.tables !== undefined,
    draws: Number(values.draws),
    depths: values.depths.split(",").map(Number),
    models: values.model,
  };
}
