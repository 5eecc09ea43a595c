import { type Remote, releaseProxy } from "comlink";
import { infoOf, type LearnerInfo } from "../../learners/learner.ts";
import { LEARNERS } from "../../learners/registry.ts";
import type { Job } from "../../study/compare/jobs.ts";
import type { TablePreview } from "../../study/problem/preview.ts";
import { mayBeFramed, type Preparer, preparer } from "../../study/problem/problem.ts";
import type { OpenProblem } from "../../study/problem/settings.ts";
import type { TestFile } from "../../study/problem/test-file.ts";
import { guessTarget } from "../../table/infer/target.ts";
import type { Peek } from "../../table/readers/peek.ts";
import { type ReadOptions, readFile } from "../../table/readers/read.ts";
import type { Table } from "../../table/table.ts";
import {
  type ColumnInfo,
  modelFrom,
  type PageServices,
  type TableInfo,
  type TableKey,
  type TableSource,
} from "./protocol.ts";
import { QUERIES, type QueryContext, type Question } from "./queries.ts";

/** The page cannot draw progress any faster. */
const PROGRESS_INTERVAL_MS = 50;

interface HeldTable {
  table: Table;
  testFile?: TestFile;
  prepare: Preparer;
  /** Whether `prepare` is a `framedPreparer` by now. */
  isFramed?: boolean;
}

/** The inside of a table worker. It reads a table when a call first names it, so a new worker needs no setting up. */
export class TableHost {
  readonly #tables = new Map<number, { held: Promise<HeldTable>; reading: AbortController }>();

  /** The registry without its algorithms, which stay in the worker. */
  learners(): LearnerInfo[] {
    return LEARNERS.map(infoOf);
  }

  async read(key: TableKey, page?: PageServices): Promise<TableInfo> {
    const { table, testFile } = await (page
      ? withPage(page, ({ report }) => this.#held(key, report))
      : this.#held(key));
    const test = testFile && { rows: testFile.table.rows, columns: columnsOf(testFile.table) };
    const { former = [], columns, ...about } = table;
    const formerNames = former.flatMap(({ name, renamed }) =>
      columns.some((kept) => kept.name === name) ? [] : { name, renamed },
    );
    return { ...about, columns: columnsOf(table), formerNames, test, guessedTarget: guessTarget(table) };
  }

  query(key: TableKey, { name, problem, request }: Question, page: PageServices): Promise<unknown> {
    return withPage(page, async (context) => {
      const held = await this.#held(key);
      if (mayBeFramed(problem, held.table)) {
        const { framedPreparer } = await import("../../study/problem/framing.ts");
        if (!held.isFramed) held.prepare = framedPreparer(held.table, key.source.name, held.testFile);
        held.isFramed = true;
      }
      context.signal?.throwIfAborted();
      return (QUERIES[name] as Job)(held.prepare(problem), request as never, context as never);
    });
  }

  /** Needs no problem, since it is how a file that gives none is put right. */
  async preview(key: TableKey, choices?: Partial<OpenProblem>): Promise<TablePreview> {
    const { table } = await this.#held(key);
    return (await import("../../study/problem/preview.ts")).previewTable(table, key.source.name, choices);
  }

  async peek({ blob, options }: TableSource): Promise<Peek> {
    return (await import("../../table/readers/peek.ts")).peek(blob, options);
  }

  /** Frees the table, or stops reading it. */
  forget(id: number): void {
    this.#tables.get(id)?.reading.abort();
    this.#tables.delete(id);
  }

  #held({ id, source }: TableKey, onProgress?: (done: number) => void): Promise<HeldTable> {
    const known = this.#tables.get(id);
    if (known) return known.held;
    const reading = new AbortController();
    const held = hold(source, { ...source.options, signal: reading.signal, onProgress });
    this.#tables.set(id, { held, reading });
    return held;
  }
}

async function hold({ name, blob, isLenient, test }: TableSource, options: ReadOptions): Promise<HeldTable> {
  const { table } = await readFile(blob, options, isLenient);
  const testFile =
    test && (await (await import("../../study/problem/test-file.ts")).readTestFile(test, table, options));
  return { table, testFile, prepare: preparer(table, name, testFile) };
}

function columnsOf({ columns }: Table): ColumnInfo[] {
  return columns.map((column) => ({
    name: column.name,
    type: column.type,
    isBlank: "codes" in column ? column.codes.every((code) => code < 0) : column.values.every(Number.isNaN),
  }));
}

/** Gives a job its signal, progress and model by way of the page, and closes that channel afterwards. */
async function withPage<T>(page: PageServices, job: (context: QueryContext) => Promise<T>): Promise<T> {
  const wanted = new AbortController();
  void page.aborted().then(() => wanted.abort());
  let reportedAt = -Infinity;
  const report = (done: number): void => {
    if (performance.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
    reportedAt = performance.now();
    page.progress(done);
  };
  try {
    return await job({ signal: wanted.signal, report, loadModel: () => modelFrom(page) });
  } finally {
    (page as Remote<PageServices>)[releaseProxy]();
  }
}
