import { lazyQuery } from "../workers/query.ts";

/** What the comparison screens ask of a table. None of it is downloaded until the trees are drawn. */
export const ANALYSIS_QUERIES = {
  planFolds: lazyQuery(async () => (await import("./validating.ts")).planFolds),
  scoreFold: lazyQuery(async () => (await import("./validating.ts")).scoreFold),
  scoreEnsembles: lazyQuery(async () => (await import("./validating.ts")).scoreEnsembles),
  scoreHeldOut: lazyQuery(async () => (await import("./scoring.ts")).scoreHeldOut),
  findOptimum: lazyQuery(async () => (await import("./scoring.ts")).findOptimum),
  findErrors: lazyQuery(async () => (await import("./examining.ts")).findErrors),
  findAgreement: lazyQuery(async () => (await import("./examining.ts")).findAgreement),
  listRows: lazyQuery(async () => (await import("./examining.ts")).listRows),
  readRow: lazyQuery(async () => (await import("./examining.ts")).readRow),
  mapTrees: lazyQuery(async () => (await import("./mapping.ts")).mapTrees),
  mapRegrown: lazyQuery(async () => (await import("./mapping.ts")).mapRegrown),
};
