import { ANALYSIS_QUERIES } from "../analysis/queries.ts";
import { lazyQuery, type Query } from "../workers/query.ts";
import { describeProblem, fit } from "./fitting.ts";
import { INSPECTING_QUERIES } from "./inspecting-queries.ts";

/** Everything that the page can ask of a table. */
export const QUERIES = {
  describeProblem,
  fit,
  scoreSavedTree: lazyQuery(async () => (await import("./saved-tree.ts")).scoreSavedTree),
  previewTable: lazyQuery(async () => (await import("./reading.ts")).previewTable),
  ...ANALYSIS_QUERIES,
  ...INSPECTING_QUERIES,
};

type Queries = typeof QUERIES;
export type QueryName = keyof Queries;
export type ArgsOf<Name extends QueryName> = Parameters<Queries[Name]>[1];
export type ResultOf<Name extends QueryName> = Awaited<ReturnType<Queries[Name]>>;
export type ProgressOf<Name extends QueryName> =
  Queries[Name] extends Query<never, unknown, infer Progress> ? Progress : never;
