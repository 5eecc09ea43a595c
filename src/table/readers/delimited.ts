import type { Source } from "./bytes/source.ts";
import { collect } from "./columns/collect.ts";
import type { Collector } from "./columns/collector.ts";
import { typeColumns } from "./columns/type-columns.ts";
import { type Contents, idleWarnings, type ReadRequest } from "./contents.ts";
import { checkSize, type FileLayout, findLayout } from "./layout/layout.ts";
import { uniqueNames } from "./layout/names.ts";

/** The share of the progress bar that goes to reading rows. The rest is for typing the columns. */
const ROWS_SHARE = 0.95;

export async function readDelimited(source: Source, request: ReadRequest): Promise<Contents> {
  const { overrides, expected, pacer } = request;
  const layout = await findLayout(source, overrides, expected);
  await checkSize(layout, pacer);

  const { header, dialect, encoding } = layout;
  const { delimiter, quote } = dialect;
  const names = uniqueNames(header.names, expected);
  const knownAbout = request.guideFor(names);
  const { collectors, warnings, reread, respell } = await collect(layout, {
    names,
    knownAbout,
    everyRow: overrides.everyRow ?? false,
    pacer,
    onProgress: (done) => request.onProgress(ROWS_SHARE * done),
  });
  const kept = withoutEmptyEdges(collectors, layout);
  const readings = await typeColumns(kept, { knownAbout, delimiter, respell, pacer });
  const first = collectors.indexOf(kept[0]);
  return {
    about: { format: "csv", rows: collectors[0].rows, encoding, delimiter, quote, headerLine: header.line },
    columns: readings.map((reading, index) => {
      const place = first + index;
      return { ...reading, place, written: header.line ? header.names[place] : names[place] };
    }),
    warnings: [...layout.warnings, ...warnings, ...idleWarnings(overrides, ["sheet"], "a CSV file")],
    async *reread(places) {
      // The tokeniser ends a row at its line feed, and leaves any carriage return in the last cell.
      for await (const { cells } of reread())
        yield cells.map((row) => places.map((place) => row[place].replace(/\r$/, "")));
    },
  };
}

/** Delimiters at the ends of every line, or a sheet's unused margin, make columns with neither name nor cells. */
function withoutEmptyEdges(collectors: Collector[], { header }: FileLayout): Collector[] {
  const isUsed = collectors.map(
    ({ parsed, spellings }, index) => header.names[index] !== "" || parsed > 0 || spellings.some(Boolean),
  );
  return isUsed.includes(true)
    ? collectors.slice(isUsed.indexOf(true), isUsed.lastIndexOf(true) + 1)
    : collectors;
}
