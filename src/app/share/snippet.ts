import { SETTINGS, type Settings } from "../../study/problem/settings.ts";
import type { ReadOverrides } from "../../table/readers/options.ts";
import { type Attributes, attributesFor } from "../../workspace/attributes.ts";
import type { OwnTree } from "../../workspace/panels.ts";
import type { FrameHeights } from "./frame-height.ts";

/** Where the embedded demo gets its table: the attribute, and its value. */
export type DataAttribute = ["sample" | "src" | "data", string];

/** Attributes that name a column or a class, or hold the data. */
const PRIVATE = [
  "data",
  "own-trees",
  "read",
  ...SETTINGS.flatMap(({ isPrivate, parameter }) => (isPrivate ? parameter : [])),
];

interface Demo {
  data: DataAttribute;
  settings: Settings;
  read?: ReadOverrides;
  ownTrees: OwnTree[];
  /** Attributes that leave the trees as they are. Those without a value are left out. */
  look: Record<string, string | number | undefined>;
}

/** What makes a `<copse-demo>` show the trees that are on screen. */
export function demoAttributes({ data, settings, read = {}, ownTrees, look }: Demo): Attributes {
  const attributes = new Map([data, ...attributesFor(settings)]);
  const overrides = JSON.stringify(read);
  if (overrides !== "{}") attributes.set("read", overrides);
  for (const [name, value] of Object.entries(look)) if (value) attributes.set(name, String(value));
  if (ownTrees.length > 0)
    attributes.set("own-trees", JSON.stringify(ownTrees.map(({ name, tree }) => ({ name, tree }))));
  return attributes;
}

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
