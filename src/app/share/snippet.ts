import type { ReadOverrides } from "../../table/readers/options.ts";
import { type Attributes, writeSettings } from "../../workspace/attributes.ts";
import type { Settings } from "../../workspace/settings.ts";

/** Where the embedded demo gets its table: the attribute, and its value. */
export type DataAttribute = ["sample" | "src" | "data", string];

/** Attributes that name a column or a class, or hold the data. */
const PRIVATE = ["data", "target", "include", "exclude", "time", "group", "read", "cost", "positive"];

/** What makes a `<copse-demo>` grow the trees that these settings give. */
export function demoAttributes(
  data: DataAttribute,
  settings: Settings,
  read: ReadOverrides = {},
): Attributes {
  const attributes = new Map([data, ...writeSettings(settings)]);
  const overrides = JSON.stringify(read);
  return overrides === "{}" ? attributes : attributes.set("read", overrides);
}

/** `base` is the address of the folder that holds Copse's files. */
export function elementSnippet(base: string, attributes: Attributes): string {
  const pairs = [...attributes].map(([name, value]) => ` ${name}="${escapeAttribute(value)}"`);
  return [
    `<script type="module" src="${escapeAttribute(inFolder(base, "copse-element.js"))}"></script>`,
    `<copse-demo${pairs.join("")}></copse-demo>`,
  ].join("\n");
}

export function frameSnippet(base: string, attributes: Attributes, height: number): string {
  // No server is sent the fragment.
  const query = new URLSearchParams([...attributes].filter(([name]) => !PRIVATE.includes(name)));
  const fragment = new URLSearchParams([...attributes].filter(([name]) => PRIVATE.includes(name)));
  const url = `${inFolder(base, "embed.html")}?${query}${fragment.size > 0 ? `#${fragment}` : ""}`;
  return `<iframe src="${escapeAttribute(url)}" title="Decision trees" width="100%" height="${height}" loading="lazy" style="border: 0"></iframe>`;
}

function inFolder(base: string, file: string): string {
  return base === "" || base.endsWith("/") ? base + file : `${base}/${file}`;
}

/** Line breaks and braces are escaped too, since Markdown and template engines would act on them. */
function escapeAttribute(text: string): string {
  const named: Record<string, string> = { "&": "&amp;", '"': "&quot;", "<": "&lt;", ">": "&gt;" };
  return text.replace(/[&"<>{}\r\n]/g, (character) => named[character] ?? `&#${character.charCodeAt(0)};`);
}
