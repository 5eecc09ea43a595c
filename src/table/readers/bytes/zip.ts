// Zip archives, by PKWARE's APPNOTE.TXT. Libraries either skip the checksums or unpack an entry whole.

/** An archive that cannot be unpacked. Its message is a clause, such as "table is corrupt". */
export class ZipError extends Error {}

export interface ZipEntry {
  /** In bytes. It never unpacks to more than `size`. */
  size: number;
  packedSize: number;
  /** Unpacks it a piece at a time. Only after the last piece is it known to match its checksum. */
  chunks(): AsyncGenerator<Uint8Array<ArrayBuffer>>;
}

interface Packed {
  name: string;
  bytes: Uint8Array;
  isStored: boolean;
  checksum: number;
  size: number;
}

const SIGNATURES = { entry: 0x02014b50, end: 0x06054b50, zip64Locator: 0x07064b50 };
const LONGEST_END_RECORD = 22 + 0xffff;
/** A field with this value is in the entry's Zip64 record. */
const IN_ZIP64 = 0xffffffff;
/** A piece can swell a thousandfold. */
const PIECE_BYTES = 2 ** 14;
const GZIP_HEADER = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0];

/** The entries by name. None is unpacked yet. */
export function openZip(archive: Uint8Array): Map<string, ZipEntry> {
  try {
    return new Map(
      Array.from(directoryOf(archive), (packed) => [
        packed.name,
        { size: packed.size, packedSize: packed.bytes.length, chunks: () => unpack(packed) },
      ]),
    );
  } catch (cause) {
    throw new ZipError("it is not a zip archive, or it was cut short", { cause });
  }
}

function* directoryOf(archive: Uint8Array): Generator<Packed> {
  const view = new DataView(archive.buffer, archive.byteOffset, archive.length);
  const u16 = (at: number): number => view.getUint16(at, true);
  const u32 = (at: number): number => view.getUint32(at, true);
  const u64 = (at: number): number => Number(view.getBigUint64(at, true));

  let end = archive.length - 22;
  while (u32(end) !== SIGNATURES.end) if (archive.length - --end > LONGEST_END_RECORD) throw new RangeError();
  const end64 = end >= 20 && u32(end - 20) === SIGNATURES.zip64Locator ? u64(end - 12) : undefined;
  let [count, at] = end64 === undefined ? [u16(end + 10), u32(end + 16)] : [u64(end64 + 32), u64(end64 + 48)];

  for (; count > 0; count--) {
    if (u32(at) !== SIGNATURES.entry) throw new RangeError();
    const extras = at + 46 + u16(at + 28);
    const fields = [u32(at + 24), u32(at + 20), u32(at + 42)];
    let wide = extras;
    if (fields.includes(IN_ZIP64)) while (u16(wide) !== 1) wide += 4 + u16(wide + 2);
    let wideFields = 0;
    const [size, packedSize, header] = fields.map((field) =>
      field === IN_ZIP64 ? u64(wide + 4 + 8 * wideFields++) : field,
    );
    const start = header + 30 + u16(header + 26) + u16(header + 28);
    yield {
      name: new TextDecoder().decode(archive.subarray(at + 46, extras)),
      bytes: archive.subarray(start, start + packedSize),
      isStored: u16(at + 10) === 0,
      checksum: u32(at + 16),
      size,
    };
    at = extras + u16(at + 30) + u16(at + 32);
  }
}

async function* unpack(packed: Packed): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  const corrupt = (): never => {
    throw new ZipError(`${packed.name} does not match its checksum`);
  };
  const pieces = asGzip(packed);
  const reader = new ReadableStream({
    pull(stream) {
      const { done, value } = pieces.next();
      if (done) stream.close();
      else stream.enqueue(value);
    },
  })
    .pipeThrough(new DecompressionStream("gzip"))
    .getReader();
  try {
    for (let size = 0; ; ) {
      const { done, value } = await reader.read().catch(corrupt);
      if (done) return;
      size += value.length;
      if (size > packed.size) corrupt();
      yield value;
    }
  } finally {
    // A stream that has failed rejects this too, with the error that is already on its way.
    await reader.cancel().catch(() => {});
  }
}

/** Gzip has the same compression and the same CRC-32, so in its wrapping the platform both inflates and checks an entry. */
function* asGzip({ bytes, isStored, checksum, size }: Packed): Generator<Uint8Array> {
  yield Uint8Array.from(GZIP_HEADER);
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
    const piece = bytes.subarray(at, at + PIECE_BYTES);
    if (isStored) yield storedBlockHeader(piece.length);
    yield piece;
  }
  if (isStored) yield storedBlockHeader(0);
  yield Uint8Array.from([checksum, size].flatMap((word) => [word, word >> 8, word >> 16, word >> 24]));
}

/** Deflate's mark for bytes that are not compressed (RFC 1951, 3.2.4). An empty block is made the last. */
function storedBlockHeader(length: number): Uint8Array {
  return Uint8Array.of(Number(length === 0), length, length >> 8, ~length, ~length >> 8);
}
