/// <reference path="./saxen.d.ts" />
import { decode, Parser } from "saxen";
import type { Pacer } from "../../../core/pacer.ts";
import { type FileEntry, unpack } from "../bytes/zip.ts";

/** XML that no spreadsheet would have written. Its message is a clause, such as "a sheet is absent". */
export class XmlError extends Error {}

export type XmlAttributes = Record<string, string | undefined>;

/** Elements' names come without their namespace's prefix. Attributes and texts are still escaped. */
export interface Visitor {
  open?(name: string, attributes: () => XmlAttributes): void;
  /** `text` is that of an element with no other inside it. */
  close?(name: string, text: string): void;
  /** Asked now and then, with the bytes read so far. */
  isEnough?(bytes: number): boolean;
}

/** In bytes. Excel's cells hold 32,767 characters. */
const LONGEST_TEXT = 2 ** 22;
const ENOUGH = new Error("The rest is not needed.");

/** Streams one part of a workbook, which is never held whole. */
export async function visitXml(entry: FileEntry, visitor: Visitor, pacer: Pacer): Promise<void> {
  let text = "";
  let [bytes, lastTag] = [0, 0];
  const fail = ({ message }: Error): never => {
    throw new XmlError(`${entry.filename}: ${message}`);
  };
  const parser = new Parser()
    .on("error", fail)
    .on("text", (some) => (text += some))
    .on("cdata", (some) => (text += some.replaceAll("&", "&amp;")))
    .on("openTag", (name, attributes) => {
      text = "";
      lastTag = bytes;
      visitor.open?.(localName(name), attributes);
    })
    .on("closeTag", (name) => visitor.close?.(localName(name), text));
  const decoder = new TextDecoder();
  try {
    await unpack(entry, async (piece) => {
      if (bytes - lastTag > LONGEST_TEXT) fail(new Error("a text is far longer than a cell can hold"));
      bytes += piece.length;
      parser.write(decoder.decode(piece, { stream: true }));
      if (visitor.isEnough?.(bytes)) throw ENOUGH;
      if (pacer.due) await pacer.pause();
    });
    parser.end();
  } catch (error) {
    if (error !== ENOUGH) throw error;
  }
}

function localName(name: string): string {
  return name.length < 3 ? name : name.slice(name.indexOf(":") + 1);
}

/** saxen knows neither the characters past U+FFFF nor the escape that Office adds for control characters. */
export function unescaped(text = ""): string {
  if (!text.includes("&") && !text.includes("_x")) return text;
  const astral = text.replace(/&#(x(?:10|[\da-f])[\da-f]{4}|\d{5,6});/gi, (_, code) =>
    String.fromCodePoint(Number(`0${code}`)),
  );
  return decode(astral).replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number(`0x${code}`)));
}

/** Joins the runs of one string, without the phonetic guides that Japanese text carries. */
export class RichText {
  #text = "";
  #beforeRun = "";

  close(name: string, text: string): void {
    if (name === "rPh") this.#text = this.#beforeRun;
    if (name !== "t") return;
    this.#beforeRun = this.#text;
    this.#text += unescaped(text);
  }

  take(): string {
    const text = this.#text;
    this.#text = "";
    return text;
  }
}
