import { createDecoder } from "./encoding.ts";
import type { ByteSource } from "./source.ts";

/** Padding, DOS's end-of-file mark, and byte-order marks from files that were joined together. */
const INVISIBLE = ["\0", "\x1a", "\ufeff"];

/** The file as text, in which every line ends with LF or CRLF. `done` is the share that has been decoded. */
export async function* textChunks(
  source: ByteSource,
  encoding: string,
): AsyncGenerator<{ text: string; done: number }> {
  const decoder = await createDecoder(encoding);
  let bytes = 0;
  let held = "";
  for await (const chunk of source.chunks()) {
    bytes += chunk.length;
    const text = held + decoder.decode(chunk);
    // The line feed that belongs to a last carriage return may be in the next chunk.
    held = text.endsWith("\r") ? "\r" : "";
    yield { text: tidy(held ? text.slice(0, -1) : text), done: bytes / source.size };
  }
  yield { text: tidy(held + decoder.decode()), done: 1 };
}

function tidy(text: string): string {
  let visible = text;
  for (const mark of INVISIBLE) if (visible.includes(mark)) visible = visible.replaceAll(mark, "");
  return visible.includes("\r") ? visible.replace(/\r(?!\n)/g, "\n") : visible;
}

const HEAD = { lines: 60, least: 2 ** 15, most: 2 ** 21 };

/** The first whole lines: enough to find the dialect and the header, even where lines are long. */
export async function readHead(source: ByteSource, encoding: string, headerLine = 0): Promise<string> {
  let head = "";
  let lines = 0;
  for await (const { text, done } of textChunks(source, encoding)) {
    head += text;
    lines += countLineEnds(text);
    const isEnough = head.length > HEAD.most || (head.length > HEAD.least && lines > headerLine + HEAD.lines);
    if (isEnough && done < 1 && /\S/.test(head))
      return head.slice(0, head.lastIndexOf("\n") + 1 || undefined);
    if (head.length > 2 * HEAD.most) break;
  }
  return head;
}

export function countLineEnds(text: string): number {
  let found = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) found++;
  return found;
}
