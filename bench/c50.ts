import { type ClassTarget, type Dataset, isCategory } from "../src/table/dataset.ts";

/** `RSCRIPT` names an R that has the package C50. */
export const RSCRIPT = process.env.RSCRIPT ?? "Rscript";

/** The data as the R scripts read it: levels and classes as their codes, in columns whose names start with "c". */
export function toCodedCsv({ rows, features, target }: Dataset<ClassTarget>): string {
  const names = features.map((feature, column) => `${isCategory(feature) ? "c" : "x"}${column}`);
  const lines = Array.from({ length: rows }, (_, row) => [
    ...features.map(({ values }) => (Number.isNaN(values[row]) ? "NA" : values[row])),
    target.labels[row],
  ]);
  return [[...names, "class"], ...lines].join("\n");
}
