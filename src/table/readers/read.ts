import { Pacer } from "../../core/pacer.ts";
import { findName } from "../find-column.ts";
import type { Table } from "../table.ts";
import { columnWarnings } from "../wording.ts";
import { openSource, type TableInput } from "./bytes/source.ts";
import { collect } from "./columns/collect.ts";
import type { Collector } from "./columns/collector.ts";
import { typeColumns } from "./columns/type-columns.ts";
import { checkSize, findLayout, type Layout } from "./layout/layout.ts";
import { renamingWarnings, uniqueNames } from "./layout/names.ts";
import { checkOverrides, type ReadOptions } from "./options.ts";

export type { TableInput } from "./bytes/source.ts";
export type { ReadOptions, ReadOverrides } from "./options.ts";

/** The share of the progress bar that goes to reading rows. The rest is for typing the columns. */
const ROWS_SHARE = 0.95;

/**
 * Reads delimited text, gzipped or not, into typed columns. The encoding, dialect, header and types are found from
 * the data unless `options` gives them, and `warnings` reports each guess. Throws `InputError` for anything else.
 */
export async function readTable(input: TableInput, options: ReadOptions = {}): Promise<Table> {
  const { like, signal, onProgress } = options;
  const overrides = checkOverrides(options);
  const { decimal, dateOrder } = overrides;
  const pacer = new Pacer(signal);
  signal?.throwIfAborted();

  const trained = new Map(
    (like ? [...like.columns, like.target] : []).map((schema) => [schema.name, schema]),
  );
  const source = await openSource(input, pacer);
  if (typeof input === "string") overrides.encoding = "utf-8";
  const layout = await findLayout(source, overrides, [...trained.keys()]);
  await checkSize(layout, pacer);

  const { header, dialect, encoding } = layout;
  const names = uniqueNames(header.names, [...trained.keys()]);
  const types = new Map(overrides.types?.map(([name, type]) => [findName(names, name), type]));
  const { collectors, warnings, respell } = await collect(layout, {
    names,
    knownType: (name) => types.get(name) ?? trained.get(name)?.type,
    pacer,
    onProgress: (done) => onProgress?.(ROWS_SHARE * done),
  });
  const kept = withoutEmptyEdges(collectors, layout);
  const readings = await typeColumns(kept, {
    knownAbout: (name) => ({
      given: { type: types.get(name), decimal, dateOrder },
      trained: trained.get(name),
    }),
    delimiter: dialect.delimiter,
    respell,
    pacer,
  });
  onProgress?.(1);

  const named = header.line
    ? kept.map((cells) => ({ name: cells.name, written: header.names[collectors.indexOf(cells)] }))
    : [];
  return {
    rows: collectors[0].rows,
    columns: readings.map(({ column }) => column),
    encoding,
    delimiter: dialect.delimiter,
    quote: dialect.quote,
    headerLine: header.line,
    warnings: [
      ...layout.warnings,
      ...renamingWarnings(named),
      ...warnings,
      ...columnWarnings(
        readings.flatMap(({ column, notes }) => notes.map((note) => [column.name, note] as const)),
      ),
    ],
  };
}

/** Delimiters at the ends of every line, or a sheet's unused margin, make columns with neither name nor cells. */
function withoutEmptyEdges(collectors: Collector[], { header }: Layout): Collector[] {
  const isUsed = collectors.map(
    ({ parsed, spellings }, index) => header.names[index] !== "" || parsed > 0 || spellings.some(Boolean),
  );
  return isUsed.includes(true)
    ? collectors.slice(isUsed.indexOf(true), isUsed.lastIndexOf(true) + 1)
    : collectors;
}
