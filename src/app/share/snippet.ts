import { SETTINGS } from "../../study/problem/settings.ts";
import type { Attributes } from "../../workspace/attributes.ts";
import type { FrameHeights } from "./frame-height.ts";

/** Attributes that name a column or a class, or hold the data. */
const PRIVATE = [
  "data",
  "own-trees",
  "read",
  ...["x", "y", "typed", "leaves-of"],
  ...SETTINGS.flatMap(({ isPrivate, parameter }) => (isPrivate ? parameter : [])),
];

/** `base` is the address of the folder that holds Copse's files. */
export function elementSnippet(base: string, attributes: Attributes): string {
  const pairs = [...attributes].map(([name, value]) => ` ${name}="${escapeAttribute(value)}"`);
  return [
    `<script type="module" src="${escapeAttribute(inFolder(base, "copse-element.js"))}"></script>`,
    `<copse-demo${pairs.join("")}></copse-demo>`,
  ].join("\n");
}

export function frameSnippet(base: string, attributes: Attributes, heights: FrameHeights): string {
  // No server is sent the fragment.
  const query = new URLSearchParams([...attributes].filter(([name]) => !PRIVATE.includes(name)));
  const fragment = new URLSearchParams([...attributes].filter(([name]) => PRIVATE.includes(name)));
  const url = `${inFolder(base, "embed.html")}?${query}${fragment.size > 0 ? `#${fragment}` : ""}`;
  const { stacked, paired, pairsFrom, usual } = heights;
  // The middle term is huge where the cards stack, and negative where they do not.
  const height = `clamp(${paired}px, (${pairsFrom}px - 100cqw) * 9999, ${stacked}px)`;
  const frame = `<iframe src="${escapeAttribute(url)}" title="Decision trees" width="100%" height="${usual}" loading="lazy" style="border: 0; height: ${height}"></iframe>`;
  return `<div style="container-type: inline-size">${frame}</div>`;
}

export function inFolder(base: string, file: string): string {
  return base === "" || base.endsWith("/") ? base + file : `${base}/${file}`;
}

/** Line breaks and braces are escaped too, since Markdown and template engines would act on them. */
function escapeAttribute(text: string): string {
  const named: Record<string, string> = { "&": "&amp;", '"': "&quot;", "<": "&lt;", ">": "&gt;" };
  return text.replace(/[&"<>{}\r\n]/g, (character) => named[character] ?? `&#${character.charCodeAt(0)};`);
}
