import type { Pacer } from "../../../core/pacer.ts";
import { checkCells, LIMITS } from "../../limits.ts";
import { countLineEnds, textChunks } from "../bytes/text.ts";
import { Body } from "../layout/body.ts";
import type { FileLayout } from "../layout/layout.ts";
import { type Records, Tokeniser } from "../layout/tokeniser.ts";
import { Collector } from "./collector.ts";
import type { Guidance } from "./reading.ts";
import { findSummaries } from "./totals.ts";

export interface Collected {
  collectors: Collector[];
  warnings: string[];
  /** Reads the same rows again. */
  reread(): AsyncIterable<Records>;
  /** Reads the file again for these columns, keeping every cell's spelling. */
  respell(columns: Collector[]): Promise<Collector[]>;
}

export interface Collecting {
  names: string[];
  knownAbout(name: string): Pick<Guidance, "given" | "trained">;
  everyRow: boolean;
  pacer: Pacer;
  onProgress(done: number): void;
}

/** Streams the file's rows into one collector for each column. If some prove to be summaries, it starts again without them. */
export async function collect(
  layout: FileLayout,
  collecting: Collecting,
  summaries?: ReadonlySet<number>,
): Promise<Collected> {
  const { names, knownAbout, everyRow, pacer, onProgress } = collecting;
  const capacity = Math.min(layout.source.mostLines, Math.floor(LIMITS.cells / names.length));
  const collectors = names.map((name) => {
    const { given, trained } = knownAbout(name);
    return new Collector(name, capacity, given.type ?? trained?.type);
  });
  const add = (records: Records) => {
    checkCells(collectors[0].rows + records.cells.length, names.length);
    for (const [column, collector] of collectors.entries()) collector.add(records, column);
  };
  const body = new Body(layout.header, everyRow, summaries);
  const warnings: string[] = [];
  for await (const records of streamRows(layout, body, pacer, warnings, onProgress)) add(records);
  const foot = body.finish();
  add(foot);
  const found = summaries ? undefined : findSummaries(body.suspects, collectors);
  if (found?.size) {
    collectors.length = 0; // Frees their memory.
    return collect(layout, collecting, found);
  }

  async function* reread(): AsyncGenerator<Records> {
    yield* streamRows(layout, new Body(layout.header, everyRow, summaries), pacer);
    yield foot;
  }
  async function respell(columns: Collector[]): Promise<Collector[]> {
    const again = columns.map(({ name, rows }) => new Collector(name, rows, "text"));
    const places = columns.map((column) => collectors.indexOf(column));
    for await (const records of reread()) {
      for (const [index, collector] of again.entries()) collector.add(records, places[index]);
    }
    return again;
  }
  return { collectors, warnings: [...warnings, ...body.warnings()], reread, respell };
}

/** Every row but the last few, which stay in `body`. */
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
  if (tokeniser.strayQuotes.count > 0) {
    warnings.push(
      `Found a stray quote on ${tokeniser.strayQuotes}. It was not allowed to join cells or rows together: check the cells there.`,
    );
  }
}
