import type { Pacer } from "../../../core/pacer.ts";
import type { ZipEntry } from "../bytes/zip.ts";

/** XML that no spreadsheet would have written. Its message is a clause, such as "row 3 follows row 7". */
export class XmlError extends Error {}

/** In characters. Excel's cells hold 32,767. */
const LONGEST_TEXT = 2 ** 22;
const [SPACE, SLASH, COLON, EQUALS, CLOSE] = [..." /:=>"].map((mark) => mark.charCodeAt(0));
const COMMENT_OR_CDATA = /<!--.*?-->|<!\[CDATA\[(.*?)\]\]>/gs;
/** XML's escapes, and the one that Office adds for control characters. */
const ESCAPE = /&(?:#x([\da-fA-F]+)|#(\d+)|(lt|gt|amp|quot|apos));|_x([\da-fA-F]{4})_/g;
const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

/**
 * A cursor over the opening tags in a stretch of XML, which builds nothing. In a workbook the order of those tags
 * says all that their nesting would. Names lose their namespace's prefix.
 */
export class Tags {
  name = "";
  readonly #xml: string;
  /** Just past the tag's ">". */
  #end = 0;
  #attributeCount = 0;
  /** For each attribute: where its name starts and ends, and where its value does. */
  readonly #bounds: number[] = [];

  constructor(xml: string) {
    this.#xml = xml;
  }

  /** Moves to the next tag, if there is one. */
  next(): boolean {
    const xml = this.#xml;
    let at = this.#end;
    do {
      at = xml.indexOf("<", at) + 1;
      if (at === 0) return false;
    } while (xml.charCodeAt(at) === SLASH);

    let start = at;
    for (let code = xml.charCodeAt(at); code > SLASH && code !== CLOSE; code = xml.charCodeAt(++at))
      if (code === COLON) start = at + 1;
    this.name = xml.slice(start, at);
    this.#readAttributes(at);
    return true;
  }

  attribute(name: string): string | undefined {
    const xml = this.#xml;
    const bounds = this.#bounds;
    for (let at = 0; at < 4 * this.#attributeCount; at += 4) {
      if (xml.slice(bounds[at], bounds[at + 1]) === name) return xml.slice(bounds[at + 2], bounds[at + 3]);
    }
    return undefined;
  }

  /** Whether an attribute is true, in either of XML's spellings. */
  flag(name: string): boolean {
    return /^(1|true)$/.test(this.attribute(name) ?? "");
  }

  /** What stands between this tag and the next. Like an attribute, it is still escaped. */
  text(): string {
    const xml = this.#xml;
    if (xml.charCodeAt(this.#end - 2) === SLASH) return "";
    const end = xml.indexOf("<", this.#end);
    return xml.slice(this.#end, end < 0 ? undefined : end);
  }

  #readAttributes(from: number): void {
    const xml = this.#xml;
    const bounds = this.#bounds;
    let count = 0;
    let [at, start, end] = [from, from, from];
    for (let code = xml.charCodeAt(at); code !== CLOSE; code = xml.charCodeAt(++at)) {
      if (code === EQUALS) {
        do at++;
        while (xml.charCodeAt(at) <= SPACE);
        const close = xml.indexOf(xml[at], at + 1);
        if (close < 0) throw new XmlError("a quote is not closed");
        bounds[4 * count] = start;
        bounds[4 * count + 1] = end;
        bounds[4 * count + 2] = at + 1;
        bounds[4 * count++ + 3] = close;
        at = close;
      } else if (code > SPACE && code !== COLON) {
        if (end < at) start = at;
        end = at + 1;
      } else if (at >= xml.length) throw new XmlError("a tag is not closed");
    }
    this.#attributeCount = count;
    this.#end = at + 1;
  }
}

/** The tags of a part whose outermost element is `root`, a stretch at a time, so that it is never held whole. */
export async function* tagsOf(
  part: ZipEntry,
  root: string,
  pacer: Pacer,
  mostBytes = Infinity,
): AsyncGenerator<Tags> {
  const decoder = new TextDecoder();
  let held = "";
  let bytes = 0;
  for await (const chunk of part.chunks()) {
    bytes += chunk.length;
    if (bytes > mostBytes) return;
    const text = decoder.decode(chunk, { stream: true });
    held += text;
    if (held.length > LONGEST_TEXT) throw new XmlError("it has a text far longer than a cell can hold");
    if (!text.includes("<")) continue;
    // A tag waits until the text after it is whole, which a comment or a CDATA section may interrupt.
    const xml = withoutSections(held);
    const section = xml.indexOf("<!");
    const cut = Math.max(0, xml.lastIndexOf("<", section < 0 ? xml.length - 2 : section - 1));
    held = xml.slice(cut);
    yield new Tags(xml.slice(0, cut));
    if (pacer.due) await pacer.pause();
  }
  const last = withoutSections(held);
  if (!last.includes(root) && !last.startsWith("<?")) throw new XmlError(`its ${root} has no end`);
  yield new Tags(last);
}

function withoutSections(xml: string): string {
  if (!xml.includes("<!")) return xml;
  return xml.replace(COMMENT_OR_CDATA, (_, text = "") =>
    text.replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
  );
}

export function unescaped(text = ""): string {
  if (!text.includes("&") && !text.includes("_x")) return text;
  return text.replace(ESCAPE, (whole, hex, decimal, entity, office) => {
    if (entity) return ENTITIES[entity];
    const code = decimal ? Number(decimal) : Number.parseInt(hex ?? office, 16);
    return code <= 0x10ffff ? String.fromCodePoint(code) : whole;
  });
}

/** Joins the runs of one string, without the phonetic guides that Japanese text carries. */
export class RichText {
  text = "";
  #isGuide = false;

  add(tag: Tags): void {
    if (tag.name === "t" && !this.#isGuide) this.text += unescaped(tag.text());
    this.#isGuide = tag.name === "rPh";
  }

  take(): string {
    const { text } = this;
    this.text = "";
    return text;
  }
}
