import type { SplitModel } from "../../learners/metatree/model.ts";
import type { ReadOverrides } from "../../table/readers/options.ts";
import type { ColumnSchema, FormerColumn, Table } from "../../table/table.ts";

/** A file and how to read it. The page keeps this, so that any worker can rebuild the table. */
export interface TableSource {
  name: string;
  blob: Blob;
  options?: ReadOverrides;
  /** Types and orders for columns that the file lacks give a warning, and not an error. */
  isLenient?: boolean;
  /** A second file to score the trees on, which is read in the same way. */
  test?: { name: string; blob: Blob };
}

export interface ColumnInfo extends Pick<ColumnSchema, "name" | "type"> {
  /** No row has a value. */
  isBlank: boolean;
}

/** All that the page knows of a table without asking. */
export interface TableInfo extends Omit<Table, "columns" | "former"> {
  columns: ColumnInfo[];
  /** The names that an earlier release gave to columns and this one does not, with today's for each that is still read. */
  formerNames: Pick<FormerColumn, "name" | "renamed">[];
  test?: { rows: number; columns: ColumnInfo[] };
  /** The target that a link or saved work means if it names none. */
  guessedTarget: string;
}

/** All that a worker needs to find a table, or to read it again. */
export interface TableKey {
  id: number;
  source: TableSource;
}

/** What all the copies of one table may hold between them. A cell costs about 30 bytes while it is fitted. */
export const MOST_CELLS = 8_000_000;

/** A model that is loaded in another thread. */
export interface ModelService {
  openModel(): Promise<Omit<SplitModel, "run">>;
  runModel: SplitModel["run"];
}

export async function modelFrom(service: ModelService): Promise<SplitModel> {
  return { ...(await service.openModel()), run: (...args) => service.runModel(...args) };
}

/** What a worker can ask of the page, on behalf of one job. */
export interface PageServices extends ModelService {
  /** Resolves when the job is no longer wanted. */
  aborted(): Promise<void>;
  progress(done: number): void;
}
