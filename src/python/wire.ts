// Messages on standard input and output, as `python/copse/_process.py` reads and writes them. Each is four bytes of
// length, a heading of that length, and then its buffers. The heading is JSON: the body's text, and the buffers' sizes.

import { cumsum } from "d3-array";

declare const Deno: {
  stdin: { read(into: Uint8Array): Promise<number | null>; readSync(into: Uint8Array): number | null };
  stdout: { writeSync(bytes: Uint8Array): number };
  exit(): never;
};

/** In a body, `{ "\0": 2 }` stands for the third buffer. */
const BUFFER = "\0";
const KEEP_MS = 30_000;

/** Resolves to the length of the next heading. The process ends when its input does. */
export async function nextHeading(): Promise<number> {
  const length = new Uint8Array(4);
  const count = (await Deno.stdin.read(length)) ?? Deno.exit();
  fill(length, count);
  return new DataView(length.buffer).getUint32(0, true);
}

/** Its buffers are valid until the next one is read. */
export function readBody(headingLength: number): unknown {
  const heading = new TextDecoder().decode(fill(new Uint8Array(headingLength)));
  const [body, sizes]: [string, number[]] = JSON.parse(heading);
  // Each starts at a multiple of 8, so that it can be read as doubles.
  const starts = cumsum([0, ...sizes], (size) => 8 * Math.ceil(size / 8));
  const memory = memoryFor(starts[sizes.length]);
  const buffers = sizes.map((size, place) => fill(new Uint8Array(memory, starts[place], size)));
  return JSON.parse(body, (_, value) => (value?.[BUFFER] === undefined ? value : buffers[value[BUFFER]]));
}

export function send(message: object): void {
  const buffers: Uint8Array[] = [];
  const body = JSON.stringify(message, (_, value) =>
    ArrayBuffer.isView(value)
      ? { [BUFFER]: buffers.push(new Uint8Array(value.buffer, value.byteOffset, value.byteLength)) - 1 }
      : value,
  );
  const heading = new TextEncoder().encode(JSON.stringify([body, buffers.map(({ length }) => length)]));
  for (const bytes of [new Uint8Array(Uint32Array.of(heading.length).buffer), heading, ...buffers]) {
    for (let sent = 0; sent < bytes.length; ) sent += Deno.stdout.writeSync(bytes.subarray(sent));
  }
}

let kept = new ArrayBuffer();
let release: ReturnType<typeof setTimeout> | undefined;

/** Fresh memory takes longer to get than to fill, so one call leaves its own to the next for a while. */
function memoryFor(bytes: number): ArrayBuffer {
  if (kept.byteLength < bytes) kept = new ArrayBuffer(bytes);
  clearTimeout(release);
  release = setTimeout(() => {
    kept = new ArrayBuffer();
  }, KEEP_MS);
  return kept;
}

function fill(bytes: Uint8Array, from = 0): Uint8Array {
  for (let read = from; read < bytes.length; )
    read += Deno.stdin.readSync(bytes.subarray(read)) ?? Deno.exit();
  return bytes;
}
