import { promisifyRequest as ask, createStore, get, setMany } from "idb-keyval";
import type { FileId } from "../../workspace/link.ts";
import type { Result } from "../../workspace/panels.ts";
import {
  type HeldFile,
  idOf,
  isOwn,
  mergeTrees,
  type Project,
  type Recent,
  type Work,
  withoutBlobs,
} from "./work.ts";
import { forcedBackend } from "./workspace.ts";

/** Every later release must read records of this format. Format 2 is the same without a test file. For 1, see `migrate.ts`. */
const FORMAT = 3;

export interface Write extends Pick<Recent, "shape"> {
  /** Only a table's first write creates its record, so no tab brings back what another has forgotten. */
  isFirst: boolean;
  /** What the writer last wrote. Only trees and a model that it has since removed are taken out of the record. */
  base?: Work;
  /** Leaves the stored settings, reading options, test file and model as they are. */
  keepsSettings?: boolean;
}

/**
 * Holds a `Recent` under ["work", id], a blob under ["file", fingerprint], and a result under ["result", id, learner].
 * It is not format 1's database, which a tab of that release clears whenever it opens a file.
 */
const store = createStore("copse-tables", "records");

/** The latest first. */
export async function listWork(): Promise<Recent[]> {
  return (await store("readonly", allWork).catch(() => [])).sort((a, b) => b.usedAt - a.usedAt);
}

/** Storage that is blocked holds nothing. The user hears of it at the first write. */
export function findWork(id: string): Promise<Recent | undefined> {
  return get(["work", id], store).catch(() => undefined);
}

export async function findFile(file: FileId): Promise<HeldFile | undefined> {
  const blob = await get<Blob>(keyOf(file), store).catch(() => undefined);
  return blob && { ...file, blob };
}

/** Stores all but the model's file. Resolves to false if the record has gone. */
export function storeWork(project: Project, write: Write): Promise<boolean> {
  const { isFirst, base, keepsSettings, shape } = write;
  const { file, test, model } = project;
  const tables = [file, test].filter((held) => held !== undefined);
  const id = idOf(project);
  return transact(async (records) => {
    const [old, ...counts] = await Promise.all([
      ask<Recent | undefined>(records.get(["work", id])),
      ...tables.map((held) => ask(records.count(keyOf(held)))),
    ]);
    if (!old && !isFirst) return false;
    const fingerprints = [file, test, model].flatMap((held) => held?.fingerprint ?? []);
    const work = withoutBlobs(project);
    const latest = { ...work, shape, model: work.model ?? (base?.model ? undefined : old?.model) };
    const recent: Recent = {
      ...(old && keepsSettings ? { ...old, shape: old.shape ?? shape } : latest),
      format: FORMAT,
      id,
      usedAt: Date.now(),
      trees: mergeTrees(project.trees, old?.trees ?? [], base?.trees),
      files: [...new Set([...(old?.files ?? []), ...fingerprints])],
    };
    if (isOwn(recent) || recent.files.length > 0) records.put(recent, ["work", id]);
    else deleteRecords(records, id);
    for (const held of tables.filter((_, index) => counts[index] === 0)) records.put(held.blob, keyOf(held));
    return true;
  });
}

/** A write of its own, so that a model that is too large to store does not lose the rest of the work. */
export function storeModel(work: Work, model: HeldFile): Promise<void> {
  return whileStored(work, async (records) => {
    if (!(await ask(records.count(keyOf(model))))) records.put(model.blob, keyOf(model));
  });
}

export function storeResult(work: Work, result: Result): Promise<void> {
  return whileStored(work, (records) =>
    records.put({ result, from: originOf(work) }, ["result", idOf(work), result.learner]),
  );
}

export async function readResults(work: Work): Promise<Result[]> {
  const keys = under("result", idOf(work));
  const all = await store("readonly", (records) => ask(records.getAll(keys))).catch(() => []);
  return all.flatMap(({ result, from }) => (from === originOf(work) ? [result] : []));
}

/** Deletes one table's work, or all of it, with the files that no other needs. Resolves to a function that undoes that. */
export function deleteWork(id?: string): Promise<() => Promise<void>> {
  return transact(async (records) => {
    const all = await allWork(records);
    const gone = all.filter((recent) => id === undefined || recent.id === id);
    const needed = new Set(all.flatMap((recent) => (gone.includes(recent) ? [] : recent.files)));
    const unneeded = new Set(gone.flatMap(({ files }) => files.filter((file) => !needed.has(file))));
    const keys = [...gone.map(({ id }) => ["work", id]), ...[...unneeded].map((file) => ["file", file])];
    const values = await Promise.all(keys.map((key) => ask(records.get(key))));
    for (const key of keys) records.delete(key);
    if (id === undefined) records.clear();
    else deleteRecords(records, id);
    const entries = keys.map((key, index): [string[], unknown] => [key, values[index]]);
    return () => setMany(entries, store);
  });
}

/** Results are only a cache: another build, whose file name differs, another backend, reading or test file fits them afresh. */
function originOf({ read, test }: Work): string {
  return JSON.stringify([import.meta.url, forcedBackend, read, test?.fingerprint]);
}

function allWork(records: IDBObjectStore): Promise<Recent[]> {
  return ask(records.getAll(under("work")));
}

function keyOf({ fingerprint }: FileId): string[] {
  return ["file", fingerprint];
}

function deleteRecords(records: IDBObjectStore, id: string): void {
  for (const kind of ["work", "result"]) records.delete(under(kind, id));
}

/** The keys that start with `prefix`. An array sorts after every string. */
function under(...prefix: string[]): IDBKeyRange {
  return IDBKeyRange.bound(prefix, [...prefix, []]);
}

function whileStored(work: Work, write: (records: IDBObjectStore) => unknown): Promise<void> {
  return transact(async (records) => {
    if (await ask(records.count(["work", idOf(work)]))) await write(records);
  });
}

/** All or nothing, and with no other tab in between. Once committed, it completes even if the page is left at once. */
function transact<T>(run: (records: IDBObjectStore) => Promise<T>): Promise<T> {
  return store("readwrite", async (records) => {
    const outcome = await run(records);
    records.transaction.commit();
    await ask(records.transaction);
    return outcome;
  });
}
