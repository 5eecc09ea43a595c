import { expect, test } from "vitest";
import { Pacer } from "../../../core/pacer.ts";
import { tagsOf, unescaped } from "./xml.ts";

async function tagsIn(xml: string, chunkBytes: number) {
  const bytes = new TextEncoder().encode(xml);
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += chunkBytes) yield bytes.subarray(at, at + chunkBytes);
  }
  const found = [];
  for await (const tags of tagsOf({ chunks }, "root", new Pacer()))
    while (tags.next()) found.push([tags.name, tags.attribute("id"), unescaped(tags.text())]);
  return found;
}

test("the tags are the same wherever the chunks are cut", async () => {
  const xml = `<root><a sid="0" r:id="[>1]">né &lt;<![CDATA[<&>]]><!-- <b> -->!</a><b id='"'/>x</root><!-- end -->`;
  for (let size = 1; size <= xml.length; size++) {
    expect(await tagsIn(xml, size)).toEqual([
      ["root", undefined, ""],
      ["a", "[>1]", "né <<&>!"],
      ["b", '"', ""],
    ]);
  }
});

test.each(["<root><a>1</a>", '<root><a id="1></a></root>', "<root><a>1", ""])("%j is refused", (xml) =>
  expect(tagsIn(xml, 99)).rejects.toThrow(/has no end|not closed/),
);
