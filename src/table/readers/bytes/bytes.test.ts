import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { InputError } from "../../../core/input-error.ts";
import { gridOf, readGrid } from "../../test-tables.ts";
import { readTable } from "../read.ts";

const TEXT = "höhe,名前\n1.5,木\n2.5,🌳\n";
const GRID = [
  ["höhe", "名前"],
  ["1.5", "木"],
  ["2.5", "🌳"],
];
const utf16 = (text) => Buffer.from(text, "utf16le");

test.each([
  ["utf-8", "as bytes", Buffer.from(TEXT)],
  ["utf-8", "in an ArrayBuffer", new TextEncoder().encode(TEXT).buffer],
  ["utf-8", "with a byte-order mark, in a Blob", new Blob([`\ufeff${TEXT}`])],
  ["utf-8", "gzipped", gzipSync(TEXT)],
  ["utf-16le", "with a mark", utf16(`\ufeff${TEXT}`)],
  ["utf-16be", "with a mark, gzipped", gzipSync(utf16(`\ufeff${TEXT}`).swap16())],
])("reads %s %s", async (encoding, _, input) => {
  const table = await readTable(input);
  expect([table.encoding, gridOf(table), table.warnings]).toEqual([encoding, GRID, []]);
});

test.each([
  ["windows-1252", "Müller;Köln;groß", "4dfc6c6c65723b4bf66c6e3b67726fdf"],
  ["windows-1252", "coût 5 €;prix d’été", "636ffb74203520803b70726978206492e974e9"],
  ["windows-1252", "año;São João;niño", "61f16f3b53e36f204a6fe36f3b6e69f16f"],
  ["windows-1252", "café", "636166e9"],
  ["windows-1252", "Tromsø;Århus;Växjö", "54726f6d73f83bc5726875733b56e4786af6"],
  ["windows-1252", "città;perché;più", "63697474e03b7065726368e93b7069f9"],
  [
    "windows-1252",
    "Zoë;Faë Löbî-Reçlîgü;München",
    "5a6feb3b4661eb204cf662ee2d5265e76cee67fc3b4dfc6e6368656e",
  ],
  ["windows-1250", "Łódź;Kraków;Gdańsk;średni", "a3f3649f3b4b72616bf3773b476461f1736b3b9c7265646e69"],
  [
    "windows-1250",
    "Plzeň;České Budějovice;třída",
    "506c7a65f23bc865736be920427564ec6a6f766963653b74f8ed6461",
  ],
  ["windows-1251", "город;Москва;да;нет", "e3eef0eee43bcceef1eae2e03be4e03bede5f2"],
  ["windows-1251", "Мобо Тасепи", "cceee1ee20d2e0f1e5efe8"],
  ["koi8-u", "город;Москва;высокий;низкий", "c7cfd2cfc43bedcfd3cbd7c13bd7d9d3cfcbc9ca3bcec9dacbc9ca"],
  ["ibm866", "город;Москва;высокий;низкий", "a3aee0aea43b8caee1aaa2a03ba2ebe1aeaaa8a93bada8a7aaa8a9"],
  ["windows-1253", "πόλη;Αθήνα;ναι;όχι", "f0fcebe73bc1e8deede13bede1e93bfcf7e9"],
  ["windows-1254", "şehir;İstanbul;hayır;Muğla", "fe656869723bdd7374616e62756c3b686179fd723b4d75f06c61"],
  ["windows-1255", "עיר;ירושלים;כן;לא", "f2e9f83be9f8e5f9ece9ed3bebef3bece0"],
  ["windows-1256", "المدينة;القاهرة;نعم;لا", "c7e1e3cfede4c93bc7e1dec7e5d1c93be4dae33be1c7"],
  ["windows-874", "เมือง;กรุงเทพ;ใช่;ไม่ใช่", "e0c1d7cda73ba1c3d8a7e0b7be3be3aae83be4c1e8e3aae8"],
  [
    "windows-1257",
    "Rīga;Liepāja;Jēkabpils;Ķekava",
    "52ee67613b4c696570e26a613b4ae76b616270696c733bcd656b617661",
  ],
  ["shift_jis", "都市;東京;はい;いいえ", "93738e733b938c8b9e3b82cd82a23b82a282a282a6"],
  ["shift_jis", "身長;体重;合格;不合格", "906792b73b91cc8f643b8d878a693b95738d878a69"],
  ["euc-jp", "都市;東京;はい;いいえ", "c5d4bbd43bc5ecb5fe3ba4cfa4a43ba4a4a4a4a4a8"],
  ["gbk", "城市;北京;上海;是;否", "b3c7cad03bb1b1bea93bc9cfbaa33bcac73bb7f1"],
  ["gbk", "身高;体重;合格;不合格", "c9edb8df3bcce5d6d83bbacfb8f13bb2bbbacfb8f1"],
  ["big5", "城市;台北;高雄;是;否", "abb0a5ab3ba578a55f3bb0aab6af3bac4f3ba75f"],
  ["euc-kr", "도시;서울;부산;예;아니오", "b5b5bdc33bbcadbfef3bbacebbea3bbfb93bbec6b4cfbfc0"],
])("finds %s from %s", async (encoding, words, hex) => {
  const table = await readTable(
    Buffer.concat([Buffer.from("words,n\n"), Buffer.from(hex, "hex"), Buffer.from(",1\nx,2\n")]),
    { delimiter: "," },
  );
  expect([table.encoding, gridOf(table)[1][0]]).toEqual([encoding, words]);
  expect(table.warnings.join()).toContain(encoding);
});

test("one accent at the end of a long file settles its encoding", async () => {
  const grid = await readGrid(Buffer.from(`word,n\n${"plain,1\n".repeat(40_000)}café,2\n`, "latin1"));
  expect(grid.at(-1)).toEqual(["café", "2"]);
});

test("the encoding can be given, and what it cannot decode is reported", async () => {
  const bytes = Buffer.from("word,n\nplain,1\ncafé,2\n", "latin1");
  expect((await readGrid(bytes, { encoding: "cp1251" }))[2][0]).toBe("cafй");
  expect((await readTable(bytes, { encoding: "utf-8" })).warnings.join()).toContain("line 3");
  await expect(readTable(bytes, { encoding: "klingon" })).rejects.toThrow("not a known encoding");
});

test.each([
  ["macroman", "4d9f6c6c6572", "Müller"],
  ["cp850", "4d816c6c6572", "Müller"],
  ["cp949", "8c63b9e6", "똠방"],
  ["utf-8-sig", "c3bc", "ü"],
])("%s can be named", async (encoding, hex, word) => {
  const bytes = Buffer.concat([Buffer.from("word,n\n"), Buffer.from(hex, "hex"), Buffer.from(",1\nx,2\n")]);
  expect((await readGrid(bytes, { encoding }))[1][0]).toBe(word);
});

test("UTF-16 without a mark is read where it can be, and named as the likely cause where not", async () => {
  expect(await readGrid(utf16("a,b\n1,2\n"))).toEqual([
    ["a", "b"],
    ["1", "2"],
  ]);
  expect((await readTable(utf16(TEXT))).warnings[0]).toContain("UTF-16 without a byte-order mark");
  expect(await readGrid(utf16(TEXT), { encoding: "utf-16le" })).toEqual(GRID);
});

test("every member of a gzip file is read, wherever one ends, and a changed byte is noticed", async () => {
  const first = (length) => gzipSync(`a,b\n${"1".repeat(length)},2\n`, { level: 0 });
  const overhead = first(0).length;
  for (const length of [1, 2 ** 14 - overhead - 1, 2 ** 14 - overhead]) {
    expect((await readTable(Buffer.concat([first(length), gzipSync("3,4\n")]))).rows).toBe(2);
  }
  const changed = Buffer.from(first(9).toString("latin1").replace("111", "171"), "latin1");
  await expect(readTable(changed)).rejects.toThrow("damaged");
});

describe("a file that is not CSV is named for what it is", () => {
  const bytes = (text) => Buffer.from(text, "latin1");
  test.each([
    ["empty", bytes("")],
    ["empty", bytes("\xef\xbb\xbf \r\n,,\n")],
    ["Excel workbook (.xls)", bytes("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0")],
    ["zip archive", bytes("PK\x03\x04\x14\0data.csv")],
    ["Parquet", bytes("PAR1\x15\x04")],
    ["SQLite", bytes("SQLite format 3\0")],
    ["PDF", bytes("%PDF-1.7\n")],
    ["PNG", gzipSync(bytes(`\x89PNG\r\n\x1a\n\0\0\0\rIHDR${"\0".repeat(21)}IDAT`))],
    ["tar archive", gzipSync(bytes(`${"a.csv".padEnd(257, "\0")}ustar`))],
    ["JSON", '[\n  {"a": 1, "b": 2}\n]'],
    ["JSON", '{"a":1}\n{"a":2}\n'],
    ["HTML", "<!DOCTYPE html>\n<html>"],
    ["XML", '<?xml version="1.0"?><Workbook>'],
    ["ARFF", "% iris\n@RELATION iris\n@ATTRIBUTE a NUMERIC\n"],
    ["binary", Uint8Array.from({ length: 999 }, (_, at) => (at * 97) % 251)],
    ["binary", new Uint8Array(new Float64Array([1.5, 2.25, 3, 1e9, 0.1, 7, 9, 100]).buffer)],
    ["damaged", gzipSync(TEXT.repeat(99)).subarray(0, 40)],
  ])("%s", async (name, input) => {
    const error = await readTable(input).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(name);
  });

  test.each(["[id],[size]\n1,2", "<b>size</b>,PK\n1,2", "PAR1,BZh\n1,2", "BMI,MZ\n1,2"])(
    "but %j is CSV",
    async (text) => {
      expect((await readTable(text)).rows).toBe(1);
    },
  );
});
