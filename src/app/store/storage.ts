import { promisifyRequest as ask, createStore, get, setMany } from "idb-keyval";
import type { Result } from "../../workspace/panels.ts";
import { isSame } from "../../workspace/state.ts";
import { mergeProjects } from "./merge.ts";
import { idOf, isOwn, type Project, type UserFile, withoutBlobs } from "./project.ts";

/** Every later release must read records of this format. Format 2 is the same without a test file. For 1, see `migrate.ts`. */
const FORMAT = 3;

/** One table's record. */
export interface SavedProject extends Project {
  id: string;
  format: number;
  usedAt: number;
  /** The fingerprints of its file and of every test file and model that it has had, which a link may ask for again. */
  files: string[];
}

interface Write {
  /** Only a table's first write creates its record, so no tab brings back what another has forgotten. */
  isFirst: boolean;
  /** What the writer had before. Without it, the project replaces all of the record but its trees and model. */
  base?: Project;
  format?: number;
}

/**
 * Holds a record under ["work", id], a blob under ["file", fingerprint], and a result under ["result", id, learner].
 * It is not format 1's database, which a tab of that release clears whenever it opens a file.
 */
const store = createStore("copse-tables", "records");

/** The latest first. Storage that is blocked holds nothing, and the user hears of that at the first write. */
export async function listProjects(): Promise<SavedProject[]> {
  return (await store("readonly", allProjects).catch(() => [])).sort((a, b) => b.usedAt - a.usedAt);
}

export function findBlob(file: UserFile): Promise<Blob | undefined> {
  return get(keyOf(file), store).catch(() => undefined);
}

/** Stores all but the model's file. Resolves to false if the record has gone. */
export function storeProject(project: Project, { isFirst, base, format = FORMAT }: Write): Promise<boolean> {
  const { id = idOf(project), file, test, model, shape } = project;
  const tables = [file, test].filter((held) => held !== undefined);
  return transact(async (records) => {
    const [old, ...counts] = await Promise.all([
      ask<SavedProject | undefined>(records.get(["work", id])),
      ...tables.map((held) => ask(records.count(keyOf(held)))),
    ]);
    if (!old && !isFirst) return false;
    const ours = { ...withoutBlobs(project), format };
    const fingerprints = [file, test, model].flatMap((held) => held?.fingerprint ?? []);
    const files = [...new Set([...(old?.files ?? []), ...fingerprints])];
    const record = { ...(old ? merged(ours, old, base) : ours), id, shape, files, usedAt: Date.now() };
    if (isOwn(record) || files.length > 0) records.put(record, ["work", id]);
    else deleteRecords(records, id);
    for (const held of tables.filter((_, index) => counts[index] === 0)) records.put(held.blob, keyOf(held));
    return true;
  });
}

/** An earlier release's record may mean things by other words, so its first change replaces it. */
function merged(ours: Project & { format: number }, old: SavedProject, base?: Project): Project {
  const before = base && withoutBlobs(base);
  const choicesOf = ({ settings, read, test, model }: Project): unknown => [settings, read, test, model];
  if (before && (old.format === FORMAT || isSame(choicesOf(ours), choicesOf(before))))
    return mergeProjects(ours, old, { ...before, format: ours.format } as Project);
  return mergeProjects(ours, old, { ...old, trees: before?.trees, model: before?.model });
}

/** A write of its own, so that a model that is too large to store does not lose the rest of the work. */
export function storeModel({ id }: Project, model: UserFile): Promise<void> {
  return whileStored(id, async (records) => {
    if (!(await ask(records.count(keyOf(model))))) records.put(model.blob, keyOf(model));
  });
}

/** Results are only a cache: another `engine`, reading or test file fits them afresh. */
export function storeResult(project: Project, engine: string, result: Result): Promise<void> {
  const { id = "" } = project;
  const from = originOf(project, engine);
  return whileStored(id, (records) => records.put({ result, from }, ["result", id, result.learner]));
}

export async function readResults(project: Project, engine: string): Promise<Result[]> {
  const keys = under("result", project.id ?? "");
  const all = await store("readonly", (records) => ask(records.getAll(keys))).catch(() => []);
  return all.flatMap(({ result, from }) => (from === originOf(project, engine) ? [result] : []));
}

/** Deletes one record, or all, with the files that no other needs. Resolves to a function that undoes that. */
export function deleteProjects(id?: string): Promise<() => Promise<void>> {
  return transact(async (records) => {
    const all = await allProjects(records);
    const gone = all.filter((saved) => id === undefined || saved.id === id);
    const needed = new Set(all.flatMap((saved) => (gone.includes(saved) ? [] : saved.files)));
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

function originOf({ read, test }: Project, engine: string): string {
  return JSON.stringify([engine, read, test?.fingerprint]);
}

function allProjects(records: IDBObjectStore): Promise<SavedProject[]> {
  return ask(records.getAll(under("work")));
}

function keyOf({ fingerprint }: UserFile): string[] {
  return ["file", fingerprint];
}

function deleteRecords(records: IDBObjectStore, id: string): void {
  for (const kind of ["work", "result"]) records.delete(under(kind, id));
}

/** The keys that start with `prefix`. An array sorts after every string. */
function under(...prefix: string[]): IDBKeyRange {
  return IDBKeyRange.bound(prefix, [...prefix, []]);
}

function whileStored(id = "", write: (records: IDBObjectStore) => unknown): Promise<void> {
  return transact(async (records) => {
    if (await ask(records.count(["work", id]))) await write(records);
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
