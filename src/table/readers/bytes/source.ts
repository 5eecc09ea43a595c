import { InputError } from "../../../core/input-error.ts";
import { joined } from "../../../core/joined.ts";
import type { Pacer } from "../../../core/pacer.ts";
import { checkBytes } from "../../limits.ts";
import { kernelsFor } from "../../orders.ts";

export type TableInput = Uint8Array | ArrayBuffer | Blob | string;

/** Small enough that a chunk's cells die young and stay in the processor's cache. */
const CHUNK_BYTES = 2 ** 16;
const BLOB_READ_BYTES = 2 ** 21;
const BYTES_PER_VALUE = 8;

/** A file's bytes, gunzipped, with what one quick pass over them showed. */
export interface ByteSource {
  size: number;
  /** No file has more lines than this. */
  mostLines: number;
  start: Uint8Array;
  /** Whether all of it is valid UTF-8, but for a last character that may be cut short. */
  isUtf8: boolean;
  /** Reads from the beginning each time, so the file is never held whole. */
  chunks(): AsyncIterable<Uint8Array>;
}

export async function openSource(input: TableInput, pacer: Pacer): Promise<ByteSource> {
  const stored = toStored(input);
  checkBytes(stored instanceof Blob ? stored.size : stored.length);
  const chunks = () => chunksOf(stored);

  let size = 0;
  let mostLines = 1;
  const start: Uint8Array[] = [];
  const strict = new TextDecoder("utf-8", { fatal: true });
  let [isUtf8, wasNonAscii] = [true, 0];
  for await (const chunk of chunks()) {
    if (size < CHUNK_BYTES) start.push(chunk);
    const [lineEnds, isNonAscii] = kernelsFor(chunk.length / BYTES_PER_VALUE).survey(chunk);
    if (isNonAscii || wasNonAscii) isUtf8 &&= accepts(strict, chunk);
    wasNonAscii = isNonAscii;
    size += chunk.length;
    checkBytes(size);
    mostLines += lineEnds;
    if (pacer.due) await pacer.pause();
  }
  return {
    size,
    mostLines,
    start: joined(Uint8Array, start),
    isUtf8,
    chunks,
  };
}

function accepts(decoder: InstanceType<typeof TextDecoder>, chunk: Uint8Array): boolean {
  try {
    decoder.decode(chunk, { stream: true });
    return true;
  } catch {
    return false;
  }
}

/** For a format that cannot be read as a stream. */
export async function bytesOf({ size, chunks }: ByteSource): Promise<Uint8Array> {
  const bytes = new Uint8Array(size);
  let at = 0;
  for await (const chunk of chunks()) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}

/** The bytes in chunks, gunzipped if need be. */
async function* chunksOf(stored: Uint8Array | Blob): AsyncGenerator<Uint8Array> {
  const { value: first } = await slices(stored.slice(0, 2)).next();
  yield* first?.[0] === 0x1f && first[1] === 0x8b
    ? (await import("./gunzip.ts")).gunzip(slices(stored))
    : slices(stored);
}

function toStored(input: TableInput): Uint8Array | Blob {
  if (input instanceof Blob) return input;
  if (typeof input === "string") {
    checkBytes(input.length);
    return new TextEncoder().encode(input);
  }
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  if (input instanceof ArrayBuffer) return new Uint8Array(input);
  throw new InputError("Give the file's contents as a Uint8Array, an ArrayBuffer, a Blob or a string.");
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
