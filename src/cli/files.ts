import { createReadStream, openAsBlob } from "node:fs";
import { access, constants, mkdir, stat, writeFile } from "node:fs/promises";
import { InputError } from "../core/input-error.ts";
import { checkBytes } from "../table/limits.ts";
import { type ReadOptions, readTable } from "../table/readers/read.ts";
import type { Table } from "../table/table.ts";
import type { Predictor } from "../tree/ensemble.ts";
import { loadPredictor } from "../tree/file.ts";

const ADVICE = new Map([
  ["ENOENT", "there is no such file or folder. Check the path."],
  ["EISDIR", "it is a folder. Name a file."],
  ["ENOTDIR", "part of the path is a file, not a folder. Check the path."],
  ["EEXIST", "a file has that name. Name a folder."],
  ["EACCES", "permission is denied. Check who may use it."],
  ["ENOSPC", "the disk is full. Free some space."],
]);

export function readTableFile(path: string, options: ReadOptions): Promise<Table> {
  return readWith(path, (blob) => readTable(blob, options));
}

export function readTreeFile(path: string): Promise<Predictor> {
  return readWith(path, async (blob) => loadPredictor(new Uint8Array(await blob.arrayBuffer())));
}

export function makeFolder(path: string): Promise<void> {
  return mkdir(path, { recursive: true })
    .then(() => access(path, constants.W_OK))
    .catch(failedTo(`write to "${path}"`));
}

export function writeTextFile(path: string, text: string): Promise<void> {
  return writeFile(path, text).catch(failedTo(`write "${path}"`));
}

/** A command can take two files, so a fault in one comes with its path. */
export async function inFile<T>(path: string, act: () => T | Promise<T>): Promise<T> {
  try {
    return await act();
  } catch (cause) {
    throw cause instanceof InputError ? new InputError(`${path}: ${cause.message}`, { cause }) : cause;
  }
}

export async function readWith<T>(path: string, read: (blob: Blob) => Promise<T>): Promise<T> {
  const blob = await open(path).catch(failedTo(`read "${path}"`));
  return inFile(path, () => read(blob));
}

/** A file is read only as it is parsed. A pipe cannot be read twice, so it is kept. */
async function open(path: string): Promise<Blob> {
  const stats = path === "-" ? undefined : await stat(path);
  if (stats?.isFile()) {
    checkBytes(stats.size); // Node 20 gives a blob its size modulo 4 GB, and would read only that much.
    await access(path, constants.R_OK);
    return openAsBlob(path);
  }
  const parts: Blob[] = [];
  let size = 0;
  for await (const chunk of path === "-" ? process.stdin : createReadStream(path)) {
    parts.push(new Blob([chunk]));
    size += chunk.length;
    checkBytes(size);
  }
  return new Blob(parts);
}

/** Throws a fault of the file system again, in words that say what to do. */
export function failedTo(verb: string): (cause: unknown) => never {
  return (cause) => {
    const { code = "", message } = cause as NodeJS.ErrnoException;
    throw new InputError(`Could not ${verb}: ${ADVICE.get(code) ?? message}`, { cause });
  };
}
