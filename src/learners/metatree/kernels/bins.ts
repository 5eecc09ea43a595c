/** Bins to a column, one of them for missing values. The steps after the first cut only between bins. */
export const BINS = 24;
