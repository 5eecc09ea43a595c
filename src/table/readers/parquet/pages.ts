import type { Compressors, FileMetaData } from "hyparquet";
import { parquetHeader, readPage } from "hyparquet/src/column.js";
import { deserializeTCompactProtocol } from "hyparquet/src/thrift.js";
import {
  decompressBrotli,
  decompressGzip,
  decompressLz4,
  decompressLz4Raw,
  decompressZstd,
} from "hyparquet-compressors";
import { InputError } from "../../../core/input-error.ts";
import { byteCounter } from "../../limits.ts";

/** Each is held to the length that its page declares. Snappy is the library's own, which needs no WebAssembly. */
export const COMPRESSORS: Compressors = {
  ZSTD: (input, length) => decompressZstd(input, new Uint8Array(length)),
  GZIP: decompressGzip,
  BROTLI: decompressBrotli,
  LZ4: decompressLz4,
  // It fails on the empty dictionary of a column without values.
  LZ4_RAW: (input, length) => (length === 0 ? new Uint8Array() : decompressLz4Raw(input, length)),
};

export const encrypted = (): InputError =>
  new InputError("The Parquet file is encrypted. Write it again without encryption.");

/**
 * Reads the header of every page of these columns, and unpacks none. The library believes each size and count that it
 * finds there, and on a false one would run out of memory or never end.
 */
export function checkPages(file: ArrayBuffer, metadata: FileMetaData, columns: ReadonlySet<string>): void {
  const countBytes = byteCounter();
  const view = new DataView(file);
  const total = metadata.row_groups.reduce((sum, group) => sum + group.num_rows, 0n);
  if (total !== metadata.num_rows) throw new Error("its rows do not add up");
  for (const { num_rows: rows, columns: chunks } of metadata.row_groups) {
    for (const { meta_data: chunk, crypto_metadata: crypto } of chunks) {
      if (crypto) throw encrypted();
      if (!chunk || !columns.has(chunk.path_in_schema[0]) || rows === 0n) continue;
      const reader = { view, offset: Number(chunk.dictionary_page_offset || chunk.data_page_offset) };
      const end = reader.offset + Number(chunk.total_compressed_size);
      let values = 0;
      while (reader.offset < end && values < rows) {
        // The fields of `PageHeader` in parquet.thrift.
        const {
          field_2: unpacked,
          field_3: packed,
          field_5: v1,
          field_7: dictionary,
          field_8: v2,
        } = deserializeTCompactProtocol(reader);
        const count = (v1 ?? v2 ?? dictionary)?.field_1 ?? 0;
        const sizes = [
          packed,
          unpacked,
          count,
          ...(v2
            ? [count - v2.field_2, v2.field_2, v2.field_5, v2.field_6, unpacked - v2.field_5 - v2.field_6]
            : []),
        ];
        if (!sizes.every((size) => size >= 0) || (dictionary && count > 8 * unpacked))
          throw new Error("a page has no valid size");
        countBytes(unpacked);
        values += dictionary ? 0 : count;
        reader.offset += packed;
      }
      if (values !== Number(rows)) throw new Error("a column has too few or too many rows");
    }
  }
}

/** A category's labels in their own order, which only the dictionary pages keep. Call `checkPages` first. */
export function dictionaryOf(file: ArrayBuffer, metadata: FileMetaData, column: string): Uint8Array[] {
  return metadata.row_groups.flatMap(({ num_rows: rows, columns }) => {
    const chunk = columns.find(({ meta_data: own }) => own?.path_in_schema[0] === column)?.meta_data;
    if (chunk?.type !== "BYTE_ARRAY" || rows === 0n) return [];
    const reader = {
      view: new DataView(file),
      offset: Number(chunk.dictionary_page_offset || chunk.data_page_offset),
    };
    const header = parquetHeader(reader);
    if (header.type !== "DICTIONARY_PAGE") return [];
    const decoder = { type: chunk.type, element: {}, codec: chunk.codec, compressors: COMPRESSORS };
    return readPage(reader, header, decoder as Parameters<typeof readPage>[2], undefined, 0)
      .data as Uint8Array[];
  });
}
