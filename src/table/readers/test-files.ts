// Workbooks and Parquet files for the tests, made in memory.
import { parquetWriteBuffer } from "hyparquet-writer";

export { workbookOf } from "./workbook/test-workbook.ts";

export function parquetOf(
  columnData: Parameters<typeof parquetWriteBuffer>[0]["columnData"],
  rowGroupSize = 1000,
): Uint8Array {
  return new Uint8Array(parquetWriteBuffer({ columnData, rowGroupSize }));
}
