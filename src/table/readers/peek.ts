import { Pacer } from "../../core/pacer.ts";
import { encodingOf } from "./bytes/encoding.ts";
import { binaryKindOf, ZIPPED } from "./bytes/other-formats.ts";
import { openSource } from "./bytes/source.ts";
import { readHead } from "./bytes/text.ts";
import type { ReadOverrides } from "./options.ts";

const LINES_SHOWN = 40;
const LONGEST_LINE = 400;

/** What there is to see of a file, even one that gives no table. */
export interface Peek {
  lines: string[];
  /** Of a workbook. */
  sheets?: string[];
}

export async function peek(blob: Blob, overrides: ReadOverrides = {}): Promise<Peek> {
  const source = await openSource(blob, new Pacer());
  const kind = await binaryKindOf(source.start);
  if (kind && ZIPPED.includes(kind)) {
    const { csv, sheets } = await (await import("./workbook/read.ts")).sheetAsCsv(source, overrides);
    return { ...(await peek(csv)), sheets };
  }
  if (kind) return { lines: [] };
  const head = await readHead(source, (await encodingOf(source, overrides.encoding)).name);
  return {
    lines: head
      .trimEnd()
      .split(/\r?\n/, LINES_SHOWN)
      .map((line) => line.slice(0, LONGEST_LINE)),
  };
}
