import { type ReadOptions, readTable, type TableInput } from "./readers/read.ts";
import { cellText } from "./summary.ts";
import type { Table } from "./table.ts";

/** The header and rows, as a clean file would hold them. */
export function gridOf({ rows, columns }: Table): string[][] {
  const body = Array.from({ length: rows }, (_, row) => columns.map((column) => cellText(column, row)));
  return [columns.map(({ name }) => name), ...body];
}

export async function readGrid(input: TableInput, options?: ReadOptions): Promise<string[][]> {
  return gridOf(await readTable(input, options));
}

/** Reads cells as the column `value`, beside one that makes the header plain. */
export async function readColumn(
  cells: string[],
  options: ReadOptions & { name?: string } = {},
): Promise<{ type: string; cells: string[]; warnings: string }> {
  const { name = "value", delimiter = "\t" } = options;
  const lines = cells.map((cell, row) => `"${cell}"${delimiter}${row % 2}`);
  const table = await readTable([`${name}${delimiter}flag`, ...lines].join("\n"), options);
  const read = gridOf(table).slice(1);
  return {
    type: table.columns[0].type,
    cells: read.map(([cell]) => cell),
    warnings: table.warnings.join("\n"),
  };
}
