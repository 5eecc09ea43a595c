import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { seededRandom } from "../../../core/random.ts";
import { openZip, unpack, ZipError } from "./zip.ts";

const random = seededRandom(0);
const FILES = {
  "noise.bin": Uint8Array.from({ length: 70_000 }, () => 256 * random()),
  "földer/text.txt": strToU8("again and ".repeat(9000)),
  empty: new Uint8Array(),
};

async function unzip(archive: Uint8Array) {
  const files = {};
  for (const [name, entry] of await openZip(new Blob([archive]))) {
    const chunks = [];
    await unpack(entry, (chunk) => chunks.push(chunk));
    files[name] = Buffer.concat(chunks).toString("base64");
  }
  return files;
}
const inBase64 = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes).toString("base64")]),
  );

test.each([0, 6])("an archive of level %i gives back its files", async (level) => {
  expect(await unzip(zipSync(FILES, { level }))).toEqual(inBase64(FILES));
});

test("so does one in Zip64, with a comment", async () => {
  // Python's zipfile wrote it, with ZIP64_LIMIT = 0.
  const archive = Buffer.from(
    "UEsDBC0AAAAIAAAAIQBX7nGS//////////8BABQAYQEAEAAFAAAAAAAAAAcAAAAAAAAAS8ssKi4BAFBLAwQtAAAACAAAACEAaREftv//////////AQAUAGIBABAABgAAAAAAAAAIAAAAAAAAACtOTc7PSwEAUEsBAi0DLQAAAAgAAAAhAFfucZL//////////wEAFAAAAAAAAAAAAIABAAAAAGEBABAABQAAAAAAAAAHAAAAAAAAAFBLAQItAy0AAAAIAAAAIQBpER+2//////////8BABwAAAAAAAAAAACAAf////9iAQAYAAYAAAAAAAAACAAAAAAAAAA6AAAAAAAAAFBLBgYsAAAAAAAAAC0ALQAAAAAAAAAAAAIAAAAAAAAAAgAAAAAAAACOAAAAAAAAAHUAAAAAAAAAUEsGBwAAAAADAQAAAAAAAAEAAABQSwUGAAAAAAIAAgCOAAAAdQAAAAIAaGk=",
    "base64",
  );
  expect(await unzip(archive)).toEqual(inBase64({ a: "first", b: "second" }));
});

test.each([0, 6])("at level %i, no changed bit changes a file unnoticed", async (level) => {
  const text = strToU8("0.2645,0.2645,1.5");
  const archive = zipSync({ a: text }, { level });
  for (let at = 0; at < archive.length; at++) {
    const outcome = await unzip(archive.with(at, archive[at] ^ 1)).catch((error) => error);
    if (outcome instanceof Error) expect(outcome).toBeInstanceOf(ZipError);
    else for (const file of Object.values(outcome)) expect(atob(file)).toBe("0.2645,0.2645,1.5");
  }
});
