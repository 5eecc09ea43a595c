import { clear, createStore, entries, set } from "idb-keyval";
import type { TableSource } from "../../runtime/workers/protocol.ts";
import type { Tree } from "../../tree/tree.ts";
import type { Result } from "../../workspace/panels.ts";
import type { Settings } from "../../workspace/settings.ts";
import { forcedBackend } from "./workspace.ts";

/** Every later release must read records of this format. */
const FORMAT = 1;

/** Results are only a cache: another build, whose file name differs, or another backend fits them afresh. */
const RESULTS_FROM = `${import.meta.url} ${forcedBackend}`;

export interface Choices {
  settings: Partial<Settings>;
  savedTrees: { name: string; tree: Tree }[];
}

export interface Stored extends Choices {
  /** Ties the other records to their table, in case another tab has replaced it. */
  stamp: string;
  source: TableSource;
  results: Result[];
}

type StoredRecord = { format: number; stamp: string } & (
  | { source: TableSource }
  | Choices
  | { result: Result; from: string }
);

const store = createStore("copse", "work");

/** Replaces all that is stored. The old table goes first, so that it is never restored in place of a new one. */
export async function storeTable(stamp: string, source: TableSource): Promise<void> {
  await Promise.all([clear(store), put("table", { format: FORMAT, stamp, source })]);
}

export function storeChoices(stamp: string, choices: Choices): Promise<void> {
  return put("choices", { format: FORMAT, stamp, ...choices });
}

export function storeResult(stamp: string, result: Result): Promise<void> {
  return put(`result ${result.learner}`, { format: FORMAT, stamp, result, from: RESULTS_FROM });
}

export async function clearStorage(): Promise<void> {
  await clear(store);
}

export async function readStorage(): Promise<Stored | undefined> {
  const all = await entries<string, StoredRecord>(store);
  const records = all.map(([, record]) => record).filter((record) => record?.format === FORMAT);
  const table = records.find((record) => "source" in record);
  if (!table) return undefined;
  const own = records.filter(({ stamp }) => stamp === table.stamp);
  const { settings = {}, savedTrees = [] } = own.find((record) => "settings" in record) ?? {};
  const results = own.flatMap((record) =>
    "result" in record && record.from === RESULTS_FROM ? [record.result] : [],
  );
  return { stamp: table.stamp, source: table.source, settings, savedTrees, results };
}

async function put(key: string, record: StoredRecord): Promise<void> {
  await set(key, record, store);
}
