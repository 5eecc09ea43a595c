import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readTable } from "./readers/read.ts";
import { cellText } from "./summary.ts";

const folder = new URL("../../../shared/csv-public/", import.meta.url);
const bytesOf = (path) => readFileSync(new URL(path, folder));

test.each(readdirSync(new URL("csv-spectrum/csvs", folder)))(
  "csv-spectrum's %s parses exactly",
  async (file) => {
    const wanted = JSON.parse(bytesOf(`csv-spectrum/json/${file.replace(".csv", ".json")}`));
    const { rows, columns } = await readTable(bytesOf(`csv-spectrum/csvs/${file}`));
    const read = Array.from({ length: rows }, (_, row) =>
      Object.fromEntries(columns.map((column) => [column.name, cellText(column, row)])),
    );
    expect(read).toEqual(wanted);
  },
);

test.each(JSON.parse(bytesOf("dialects.json")))(
  "finds the dialect of $file",
  async ({ file, delimiter, quote }) => {
    const table = await readTable(bytesOf(file));
    expect({ delimiter: table.delimiter, quote: table.quote }).toEqual({ delimiter, quote });
  },
);
