// Nearly every file is UTF-8, so the detector and the other decoders are fetched only for one that is not.
import { InputError } from "../../../core/input-error.ts";
import type { ByteSource } from "./source.ts";

/** Names that Python and Windows use, and the web does not. */
const ALIASES = new Map([
  ["utf-8-sig", "utf-8"],
  ["utf16", "utf-16le"],
  ["utf16le", "utf-16le"],
  ["utf16be", "utf-16be"],
  ["utf-16-le", "utf-16le"],
  ["utf-16-be", "utf-16be"],
  ["latin-1", "latin1"],
  ["cp850", "ibm850"],
  ["cp932", "shift_jis"],
  ["cp936", "gbk"],
  ["cp949", "euc-kr"],
  ["cp950", "big5"],
  ["macroman", "macintosh"],
]);

/** The detector has seen enough after this many chunks with a byte beyond ASCII before them. */
const CHUNKS_TO_DETECT = 4;

/** The standard name of the encoding that is `given`, or else found. It is `guessed` where the bytes leave doubt. */
export async function encodingOf(
  { isUtf8, start, chunks }: ByteSource,
  given?: string,
): Promise<{ name: string; guessed?: boolean }> {
  if (given) return { name: (await createDecoder(given)).encoding };
  if (isUtf8) return { name: "utf-8" };
  const marked = (await import("@exodus/bytes/encoding.js")).getBOMEncoding(start);
  if (marked) return { name: marked };
  const detector = (await import("chardetng-wasm")).EncodingDetector.new();
  let telling = 0;
  for await (const chunk of chunks()) if (detector.feed(chunk) && ++telling === CHUNKS_TO_DETECT) break;
  const name = detector.guess().toLowerCase();
  detector.free();
  return { name, guessed: true };
}

/** Each call of `decode` takes the next chunk, or with none, gives whatever is left. */
export interface Decoder {
  /** The encoding's standard name. */
  encoding: string;
  decode(chunk?: Uint8Array): string;
}

export async function createDecoder(label: string): Promise<Decoder> {
  const name = ALIASES.get(label.toLowerCase()) ?? label.toLowerCase();
  // Excel's "CSV (MS-DOS)" in western Europe, which the web's standard leaves out.
  if (name === "ibm850") {
    const { cp850 } = await import("./cp850.ts");
    return { encoding: name, decode: (chunk = new Uint8Array()) => cp850.decode(chunk) };
  }
  if (name === "utf-8") return utf8Decoder();
  const { TextDecoder } = await import("@exodus/bytes/encoding.js");
  try {
    const decoder = new TextDecoder(name);
    return {
      encoding: decoder.encoding,
      decode: (chunk) => decoder.decode(chunk, { stream: Boolean(chunk) }),
    };
  } catch {
    throw new InputError(
      `"${label}" is not a known encoding. Try utf-8, utf-16le, windows-1252 or shift_jis.`,
    );
  }
}

/** Node decodes several times faster outside a stream, which will do for a chunk that cuts no character. */
function utf8Decoder(): Decoder {
  const [whole, streaming] = [new TextDecoder(), new TextDecoder()];
  let midCharacter = false;
  return {
    encoding: "utf-8",
    decode(chunk) {
      if (!chunk) return streaming.decode();
      const endsWhole = chunk[chunk.length - 1] < 0x80;
      const text =
        endsWhole && !midCharacter ? whole.decode(chunk) : streaming.decode(chunk, { stream: true });
      midCharacter = !endsWhole;
      return text;
    },
  };
}
