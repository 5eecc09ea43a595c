import { InputError } from "../../../core/input-error.ts";

/** Excel's "CSV (MS-DOS)" in western Europe. The web's decoders leave it out. */
const CODE_PAGE_850 =
  "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐└┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\xad±‗¾¶§÷¸°¨·¹³²■\xa0";

/** Names that Python and Windows use, and `TextDecoder` does not. */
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

export interface Decoder {
  /** The encoding's standard name. */
  encoding: string;
  /** Decodes the next chunk, or with none, whatever is left. */
  decode(chunk?: Uint8Array): string;
}

export function createDecoder(label: string): Decoder {
  const name = ALIASES.get(label.toLowerCase()) ?? label.toLowerCase();
  if (name === "ibm850") {
    const decodeByte = (byte: number) => CODE_PAGE_850[byte - 0x80] ?? String.fromCharCode(byte);
    return { encoding: name, decode: (chunk) => Array.from(chunk ?? [], decodeByte).join("") };
  }
  let decoder: TextDecoder;
  try {
    decoder = new TextDecoder(name);
  } catch {
    throw new InputError(
      `"${label}" is not a known encoding. Try utf-8, utf-16le, windows-1252 or shift_jis.`,
    );
  }
  const { encoding } = decoder;
  let midCharacter = false;
  return {
    encoding,
    decode(chunk) {
      // Node decodes UTF-8 several times faster outside a stream, but there some releases take
      // windows-1252 for Latin-1.
      if (!chunk) return decoder.decode();
      const endsWhole = encoding === "utf-8" && chunk[chunk.length - 1] < 0x80;
      const text = endsWhole && !midCharacter ? UTF_8.decode(chunk) : decoder.decode(chunk, { stream: true });
      midCharacter = !endsWhole;
      return text;
    },
  };
}

const UTF_8 = new TextDecoder();
