import type { Prepared, Problem } from "../../study/problem.ts";
import type { Table } from "../../table/table.ts";
import type { BrowserModel } from "../model/client.ts";

/** What a query is given inside the worker. Long work pauses with a `Pacer`, so that it can be cancelled. */
export interface QueryContext<Progress = never> {
  table: Table;
  prepare: (problem: Problem) => Prepared;
  signal: AbortSignal;
  /** Sends progress to the page. Reports that come faster than it can draw them are dropped. */
  report: (progress: Progress) => void;
  loadModel: () => Promise<BrowserModel>;
}

/** A question about a table, answered in a worker that holds it. Arguments and result are plain data. */
export type Query<Args, Result, Progress = never> = (context: QueryContext<Progress>, args: Args) => Result;

/** A query whose code is downloaded on first use, to keep the first trees quick. */
export function lazyQuery<Args, Result, Progress = never>(
  load: () => Promise<Query<Args, Result, Progress>>,
): Query<Args, Promise<Result>, Progress> {
  return async (context, args) => (await load())(context, args);
}
