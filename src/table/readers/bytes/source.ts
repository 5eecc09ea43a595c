import { InputError } from "../../../core/input-error.ts";
import { joined } from "../../../core/joined.ts";
import type { Pacer } from "../../../core/pacer.ts";
import { kernelsFor } from "../../kernels-for.ts";
import { checkBytes } from "../../limits.ts";

export type TableInput = Uint8Array | ArrayBuffer | Blob | string;

/** Small enough that a chunk's cells die young and stay in the processor's cache. */
const CHUNK_BYTES = 2 ** 16;
const BLOB_READ_BYTES = 2 ** 21;
const NON_ASCII_CHUNKS = 4;
const BYTES_PER_VALUE = 8;

/** A file's bytes, gunzipped, with what one quick pass over them showed. */
export interface Source {
  size: number;
  /** No file has more lines than this. */
  mostLines: number;
  start: Uint8Array;
  /** The first stretches that hold bytes outside ASCII, however late they come. */
  nonAscii: Uint8Array;
  /** Reads from the beginning each time, so the file is never held whole. */
  chunks(): AsyncIterable<Uint8Array>;
}

export async function openSource(input: TableInput, pacer: Pacer): Promise<Source> {
  const stored = toStored(input);
  checkBytes(stored instanceof Blob ? stored.size : stored.length);
  const chunks = () => chunksOf(stored);

  let size = 0;
  let mostLines = 1;
  const start: Uint8Array[] = [];
  const nonAscii: Uint8Array[] = [];
  for await (const chunk of chunks()) {
    if (size < CHUNK_BYTES) start.push(chunk);
    const [lineEnds, isNonAscii] = kernelsFor(chunk.length / BYTES_PER_VALUE).survey(chunk);
    if (nonAscii.length < NON_ASCII_CHUNKS && isNonAscii) nonAscii.push(chunk);
    size += chunk.length;
    checkBytes(size);
    mostLines += lineEnds;
    if (pacer.due) await pacer.pause();
  }
  return {
    size,
    mostLines,
    start: joined(Uint8Array, start),
    nonAscii: joined(Uint8Array, nonAscii),
    chunks,
  };
}

/** The bytes in chunks, gunzipped if need be. */
export async function* chunksOf(stored: Uint8Array | Blob): AsyncGenerator<Uint8Array> {
  const { value: first } = await slices(stored.slice(0, 2)).next();
  yield* first?.[0] === 0x1f && first[1] === 0x8b ? gunzip(slices(stored)) : slices(stored);
}

function toStored(input: TableInput): Uint8Array | Blob {
  if (input instanceof Blob) return input;
  if (typeof input === "string") {
    checkBytes(input.length);
    return new TextEncoder().encode(input);
  }
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  if (input instanceof ArrayBuffer) return new Uint8Array(input);
  throw new InputError("Give the CSV file's contents as a Uint8Array, an ArrayBuffer, a Blob or a string.");
}

async function* slices(stored: Uint8Array | Blob): AsyncGenerator<Uint8Array, undefined> {
  if (stored instanceof Blob) {
    for (let at = 0; at < stored.size; at += BLOB_READ_BYTES) {
      const part = await stored
        .slice(at, at + BLOB_READ_BYTES)
        .arrayBuffer()
        .catch(() => {
          throw new InputError(
            "The file cannot be read. It may be a folder, or have changed: choose it again.",
          );
        });
      yield* slices(new Uint8Array(part));
    }
  } else {
    for (let at = 0; at < stored.length; at += CHUNK_BYTES) yield stored.subarray(at, at + CHUNK_BYTES);
  }
}

async function* gunzip(packed: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  const feed = async () => {
    // One piece at a time: a piece can swell a thousandfold, and Node would queue them all.
    for await (const piece of packed) await writer.write(piece as Uint8Array<ArrayBuffer>);
    await writer.close();
  };
  // Whatever stops the feeding also fails the read below, which reports it.
  feed()
    .catch((error) => writer.abort(error))
    .catch(() => {});
  const reader = readable.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield* slices(next.value);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      "The gzip file is damaged or cut short. Download it again, or unpack it to CSV first.",
    );
  } finally {
    reader.cancel().catch(() => {});
  }
}
