const MOST_WORKERS = 4;
/** What all the copies of one table may hold between them. A cell costs about 30 bytes while it is fitted. */
const MOST_CELLS = 8_000_000;

/** How many workers may each keep a copy of a table. */
export function poolSize(cells: number, cores: number): number {
  return Math.max(1, Math.min(MOST_WORKERS, cores, Math.floor(MOST_CELLS / cells)));
}
