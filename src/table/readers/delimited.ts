import type { Pacer } from "../../core/pacer.ts";
import { checkCells, LIMITS } from "../limits.ts";
import type { FormerColumn } from "../table.ts";
import type { ByteSource } from "./bytes/source.ts";
import { countLineEnds, textChunks } from "./bytes/text.ts";
import { Collector, type ColumnPlan } from "./columns/collector.ts";
import { findSummaries } from "./columns/totals.ts";
import { typeColumns } from "./columns/type-columns.ts";
import { type Contents, idleWarnings, type ReadRequest } from "./contents.ts";
import { Body } from "./layout/body.ts";
import { type FileLayout, findLayout } from "./layout/layout.ts";
import { type Records, Tokeniser } from "./layout/tokeniser.ts";

/** The share of the progress bar that goes to reading rows. The rest is for typing the columns. */
const ROWS_SHARE = 0.95;

export async function readDelimited(source: ByteSource, request: ReadRequest): Promise<Contents> {
  return readRows(await findLayout(source, request), request);
}

/** Streams the rows into one collector for each column. If some prove to be summaries, it starts again without them. */
async function readRows(
  layout: FileLayout,
  request: ReadRequest,
  summaries?: Set<number>,
): Promise<Contents> {
  const { overrides, pacer } = request;
  const { source, header, dialect, encoding } = layout;
  const plans = request.plan(header.names, header.untrimmed);
  const capacity = Math.min(source.mostLines, Math.floor(LIMITS.cells / plans.length));
  const collectors = plans.map((plan) => new Collector(plan, capacity));
  const newBody = () => new Body(header, dialect.delimiter, overrides.everyRow ?? false, summaries);
  const body = newBody();
  const damage: string[] = [];
  const onProgress = (done: number) => request.onProgress(ROWS_SHARE * done);
  const lines = request.wantsLines ? [] : undefined;
  await fill(collectors, streamRows(layout, body, pacer, damage, onProgress), lines);
  const found = summaries ? undefined : findSummaries(body.suspects, collectors);
  if (found?.size) {
    collectors.length = 0; // Frees their memory.
    return readRows(layout, request, found);
  }

  const { delimiter, quote } = dialect;
  const rowsAgain = () => streamRows(layout, newBody(), pacer);
  const respell = (some: Collector[]) =>
    fill(
      some.map(({ plan, rows }) => new Collector(plan, rows, true)),
      rowsAgain(),
    );
  const former = body.shifted.size > 0 && { former: plans.map((plan) => unmended(plan, body.shifted)) };
  return {
    about: {
      format: "csv",
      rows: collectors[0].rows,
      encoding,
      delimiter,
      quote,
      headerLine: header.line,
      ...former,
    },
    columns: await typeColumns(withoutEmptyEdges(collectors), delimiter, pacer, respell),
    lines,
    warnings: [
      ...layout.warnings,
      ...damage,
      ...body.warnings(),
      ...idleWarnings(overrides, ["sheet"], "a CSV file"),
    ],
    async *reread(places) {
      // The tokeniser ends a row at its line feed, and leaves any carriage return in the last cell.
      for await (const { cells } of rowsAgain())
        yield cells.map((row) => places.map((place) => row[place].replace(/\r$/, "")));
    },
  };
}

/** Earlier releases left a shifted row's cells where they had slid. */
function unmended({ name, place }: ColumnPlan, shifted: Body["shifted"]): FormerColumn {
  const cells: string[] = [];
  for (const [row, written] of shifted) cells[row] = written[place];
  return { name, cells };
}

async function fill(
  collectors: Collector[],
  batches: AsyncIterable<Records>,
  lines?: number[],
): Promise<Collector[]> {
  for await (const records of batches) {
    checkCells(collectors[0].rows + records.cells.length, collectors.length);
    for (const collector of collectors) collector.add(records, collector.plan.place);
    if (lines) for (const line of records.lines) lines.push(line);
  }
  return collectors;
}

/** One pass over the file, which gives the rows that `body` takes for data. */
async function* streamRows(
  { source, encoding, dialect }: FileLayout,
  body: Body,
  pacer: Pacer,
  warnings: string[] = [],
  onProgress?: (done: number) => void,
): AsyncGenerator<Records> {
  const tokeniser = new Tokeniser(dialect);
  for await (const { text, done } of textChunks(source, encoding)) {
    const damage = warnings.length === 0 ? text.indexOf("\ufffd") : -1;
    if (damage >= 0) {
      const line = tokeniser.line + countLineEnds(text.slice(0, damage));
      warnings.push(
        `Some characters, first near line ${line}, are not valid ${encoding} and show as "\ufffd". Set the encoding, or save the file again as UTF-8.`,
      );
    }
    yield body.push(tokeniser.push(text, false));
    onProgress?.(done);
    if (pacer.due) await pacer.pause();
  }
  yield body.push(tokeniser.push("", true));
  yield body.finish();
  if (tokeniser.strayQuotes.count > 0) {
    warnings.push(
      `Found a stray quote on ${tokeniser.strayQuotes}. It was not allowed to join cells or rows together: check the cells there.`,
    );
  }
}

/** Delimiters at the ends of every line, or a sheet's unused margin, make columns with neither name nor cells. */
function withoutEmptyEdges(collectors: Collector[]): Collector[] {
  const isUsed = collectors.map(
    ({ plan, parsed, spellings }) => plan.written !== "" || parsed > 0 || spellings.some(Boolean),
  );
  return isUsed.includes(true)
    ? collectors.slice(isUsed.indexOf(true), isUsed.lastIndexOf(true) + 1)
    : collectors;
}
