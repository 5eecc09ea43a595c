import chardet from "chardet";
import { createDecoder } from "./decoder.ts";

const MOST_WORDS = 1000;

interface CodePage {
  name: string;
  /** For each language written in it, its lower-case letters beyond ASCII. */
  alphabets: RegExp[];
  /** In a double-byte code page, the bytes that start the everyday characters, and the least byte that follows. */
  everyday?: { from: number; to: number; trail: number };
}

const WESTERN = [/[àâæçéèêëîïôœùûü]/, /[äöüßé]/, /[áéíñóúüºª]/, /[áàâãçéêíóôõúºª]/, /[àèéìòùç]/, /[åäæöøéü]/];
const CENTRAL = [/[áčďéěíňóřšťúůýžäľô]/, /[ąćęłńóśźż]/, /[áéíóöőúüű]/, /[ăâîşţ]/, /[čćđšž]/];
const CYRILLIC = [/[а-яёіїєґўјљњћђџ]/];
const JAPANESE = [/[ぁ-ー一-龯々]/];
const CHINESE = [/[一-龯]/];

/** Likeliest first. */
const CODE_PAGES: CodePage[] = [
  { name: "windows-1252", alphabets: [...WESTERN, /[áðéíóúýþæö]/] },
  { name: "windows-1250", alphabets: CENTRAL },
  { name: "windows-1251", alphabets: CYRILLIC },
  { name: "shift_jis", alphabets: JAPANESE, everyday: { from: 0x81, to: 0x98, trail: 0x40 } },
  { name: "euc-kr", alphabets: [/[가-힣]/], everyday: { from: 0xa1, to: 0xc8, trail: 0xa1 } },
  { name: "gb18030", alphabets: CHINESE, everyday: { from: 0xa1, to: 0xd7, trail: 0xa1 } },
  { name: "windows-1254", alphabets: [/[çğıöşüâ]|\u0307/] },
  { name: "euc-jp", alphabets: JAPANESE, everyday: { from: 0xa1, to: 0xcf, trail: 0xa1 } },
  { name: "big5", alphabets: CHINESE, everyday: { from: 0xa1, to: 0xc6, trail: 0x40 } },
  { name: "windows-1253", alphabets: [/[ά-ώΐ]/] },
  { name: "windows-1255", alphabets: [/[א-ת׳״]/] },
  { name: "windows-1256", alphabets: [/[ء-يپچژکگ]/] },
  { name: "windows-1257", alphabets: [/[ąčęėįšųūž]/, /[āčēģīķļņšūž]/, /[äõöüšž]/] },
  { name: "windows-874", alphabets: [/[ก-๎]/] },
  { name: "iso-8859-2", alphabets: CENTRAL },
  { name: "koi8-r", alphabets: CYRILLIC },
  { name: "ibm866", alphabets: CYRILLIC },
  { name: "macintosh", alphabets: WESTERN },
  { name: "ibm850", alphabets: WESTERN },
];

/** The detector's names for code pages that Windows extends. */
const SUPERSETS = new Map([
  ["iso-8859-1", "windows-1252"],
  ["iso-8859-7", "windows-1253"],
  ["iso-8859-8", "windows-1255"],
  ["iso-8859-9", "windows-1254"],
]);

/** What text does not look like and text in the wrong code page does, each with how much it counts. */
const ODDITIES: [pattern: RegExp, weight: number][] = [
  [/[\ufffd\p{Cc}\p{Co}─-▟]/gu, 2],
  // A capital inside a word.
  [/(?![a-z][A-Z])\p{Ll}\p{Lu}/gu, 1],
  // Two scripts in one word.
  [/[a-z](?=[^\P{L}\p{sc=Latin}µ])|[^\P{L}\p{sc=Latin}µ](?=[a-z])/gu, 1],
  [/[A-Z](?=[Ͱ-๛])|[Ͱ-๛](?=[A-Z])/g, 1],
  // A word made of accents, and a symbol inside a word.
  [/(?=[À-ž]{3})./g, 1],
  [/\p{L}(?=[^\p{L}\p{M}\0-~’´–—·\xa0、。・（）׳״]\p{L})/gu, 1],
  // Letters that only end a word, or never start one, or seldom occur at all.
  [/[ςךםןףץة]\p{L}|(?<![\p{L}\p{M}])[ьъыЬЪЫๆ\p{M}]|[σכמנ](?![\p{L}.])/gu, 1],
  [/[фщэъψξζðþýฃฅฆฌฎฏฑฒฦฬฯ]/gi, 0.3],
];
const COMMON_SYMBOLS = /[€£¥°µ²³±×½§©®™№’‘“”„«»–—…¿¡\xa0、。・（）]/;

/**
 * The detector counts letter sequences that are common in prose, which a few labels are too short for.
 * So each code page is judged on how plausible it makes the words, and the detector settles the close calls.
 */
export function guessCodePage(bytes: Uint8Array): string {
  const words = nonAsciiWords(bytes);
  // Accents that suit one western language suit others too, but western files are by far the commonest.
  if (oddness(words, CODE_PAGES[0]) === 0) return CODE_PAGES[0].name;
  const confidence = new Map<string, number>();
  for (const match of chardet.analyse(words).reverse()) {
    const name = match.name.toLowerCase();
    confidence.set(SUPERSETS.get(name) ?? name, match.confidence / 100);
  }
  const scores = CODE_PAGES.map(
    (page, rank) => (confidence.get(page.name) ?? 0) / 4 - oddness(words, page) - rank / 200,
  );
  return CODE_PAGES[scores.indexOf(Math.max(...scores))].name;
}

/** Faults for each character beyond ASCII. */
function oddness(bytes: Uint8Array, { name, alphabets, everyday }: CodePage): number {
  const text = createDecoder(name).decode(bytes);
  const characters = [...text.toLowerCase()].filter((character) => character > "~");
  const letters = characters.filter((character) => !COMMON_SYMBOLS.test(character));
  const strangers = letters.filter((letter) => !alphabets.some((alphabet) => alphabet.test(letter))).length;
  // A table may name people and places from many countries, so keeping to one language counts for little.
  const borrowed = Math.min(
    ...alphabets.map((alphabet) => letters.filter((letter) => !alphabet.test(letter)).length),
  );
  const faults = ODDITIES.reduce(
    (sum, [pattern, weight]) => sum + weight * (text.match(pattern)?.length ?? 0),
    0,
  );
  const rare = everyday ? rareCharacters(bytes, everyday) : 0;
  return (faults + strangers + borrowed / 4 + rare / 2) / Math.max(1, characters.length);
}

function rareCharacters(bytes: Uint8Array, { from, to, trail }: NonNullable<CodePage["everyday"]>): number {
  let rare = 0;
  for (let at = 0; at < bytes.length; at++) {
    if (bytes[at] < 0x80) continue;
    if (bytes[at] < from || bytes[at] > to || bytes[at + 1] < trail) rare++;
    at++;
  }
  return rare;
}

/** Each different word with a byte beyond ASCII. No code page has a byte below "0" inside a character. */
function nonAsciiWords(bytes: Uint8Array): Uint8Array {
  const text = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  const words = new Set(text.split(/[^0-:<-\xff]/).filter((word) => /[\x80-\xff]/.test(word)));
  const joined = [...words]
    .slice(0, MOST_WORDS)
    .join(" ")
    .slice(0, 16 * MOST_WORDS);
  return Uint8Array.from(` ${joined} `, (byte) => byte.charCodeAt(0));
}
