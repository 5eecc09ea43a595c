import type { Source } from "./source.ts";

export interface Encoding {
  name: string;
  /** True where the bytes leave room for doubt. */
  guessed?: boolean;
}

export async function detectEncoding({ start, nonAscii }: Source): Promise<Encoding> {
  if (start[0] === 0xef && start[1] === 0xbb && start[2] === 0xbf) return { name: "utf-8" };
  if (start[0] === 0xff && start[1] === 0xfe) return { name: "utf-16le" };
  if (start[0] === 0xfe && start[1] === 0xff) return { name: "utf-16be" };
  const wide = unmarkedUtf16(start);
  if (wide) return { name: wide };
  if (isMostlyUtf8(nonAscii)) return { name: "utf-8" };
  // The detector is bigger than the rest of the reader, and few files need it.
  const { guessCodePage } = await import("./code-page.ts");
  return { name: guessCodePage(nonAscii), guessed: true };
}

/** Digits, delimiters and line ends each leave a zero byte in UTF-16, always on the same side. */
function unmarkedUtf16(bytes: Uint8Array): string | undefined {
  let little = 0;
  let big = 0;
  for (let at = 0; at + 1 < bytes.length; at += 2) {
    if (bytes[at] !== 0 && bytes[at + 1] === 0) little++;
    if (bytes[at] === 0 && bytes[at + 1] !== 0) big++;
  }
  if (Math.max(little, big) < Math.max(2, bytes.length / 16)) return undefined;
  if (little > 4 * big) return "utf-16le";
  return big > 4 * little ? "utf-16be" : undefined;
}

/** A few damaged characters do not make a UTF-8 file something else. */
function isMostlyUtf8(bytes: Uint8Array): boolean {
  const text = new TextDecoder().decode(bytes);
  let valid = 0;
  let invalid = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === 0xfffd) invalid++;
    else if (code > 0x7f) valid++;
  }
  // Where the file itself holds the replacement character, encoding it again gives the same length.
  return valid >= 3 * invalid || new TextEncoder().encode(text).length === bytes.length;
}
