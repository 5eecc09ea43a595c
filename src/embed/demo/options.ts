import { InputError } from "../../core/input-error.ts";
import type { Backend } from "../../runtime/model/session.ts";
import type { Settings } from "../../study/problem/settings.ts";
import { withDefaults } from "../../study/problem/spelling.ts";
import { words } from "../../study/problem/text-forms.ts";
import type { ReadOverrides } from "../../table/readers/options.ts";
import {
  absoluteUrl,
  readChoice,
  readOverrides,
  readUrl,
  settingsIn,
  wrongAttribute,
} from "../../workspace/attributes.ts";
import { PICK_ATTRIBUTES } from "../../workspace/pick-attributes.ts";
import { findSample } from "../../workspace/samples.ts";
import type { Markup } from "../base-element.ts";

export const VIEWS = [
  "trees",
  "rules",
  "scores",
  "regions",
  "trace",
  "why",
  "drag",
  "verdict",
  "analysis",
] as const;
const CONTROLS = ["target", "goal", "depth", "seed", "learners", "view", "file"] as const;
const DEFAULT_CONTROLS = "target depth";

export type Control = (typeof CONTROLS)[number];
export type Data = ({ url: string } | { text: string } | { sample: string }) & {
  read?: ReadOverrides;
  /** The address of the file that the trees are scored on. */
  test?: string;
};

/** All that a reader can change. */
export interface DemoSettings extends Settings {
  view: (typeof VIEWS)[number];
}

export interface DemoOptions {
  /** Absent where the reader is to bring a file. */
  data?: Data;
  settings: DemoSettings;
  controls: Control[];
  backend?: Backend;
  /** The `own-trees` attribute, which is read once the code for that has arrived. */
  ownTrees?: string;
  /** The attributes that start a view off, likewise. */
  picks: [name: string, text: string][];
}

/** Throws an `InputError` that names the attribute at fault. */
export function readOptions(markup: Markup, base: string): DemoOptions {
  const { attributes } = markup;
  const controls = readControls(attributes.get("controls") ?? DEFAULT_CONTROLS);
  const data = readData(markup, base);
  if (!data && !controls.includes("file")) {
    throw new InputError(
      'There is no data. Set "src" to the URL of a CSV file, "data" to its text, or "sample" to a name such as "penguins".',
    );
  }
  if (attributes.has("test") && !data) throw new InputError('"test" needs data to train on. Set "src" too.');
  if (attributes.has("test") && attributes.has("test-share"))
    throw new InputError('Give "test" or "test-share", not both.');
  const given = settingsIn(attributes);
  // The columns that a sample leaves out are chosen for its own target.
  const usual = data && "sample" in data ? findSample(data.sample).problem : undefined;
  const problem = given.target === undefined || given.target === usual?.target ? usual : undefined;
  const view = readChoice(attributes, "view", VIEWS) ?? "trees";
  return {
    data,
    settings: { ...withDefaults({ ...problem, ...given }), view },
    controls,
    backend: readChoice(attributes, "backend", ["webgpu", "wasm"]),
    ownTrees: attributes.get("own-trees"),
    picks: [...attributes].filter(([name]) => PICK_ATTRIBUTES.some((each) => each === name)),
  };
}

function readData({ attributes, inline }: Markup, base: string): Data | undefined {
  const test = attributes.get("test");
  const shared = {
    read: readOverrides(attributes),
    test: test === undefined ? test : absoluteUrl(test, base, "test"),
  };
  const url = readUrl(attributes, base);
  if (url !== undefined) return { url, ...shared };
  const sample = attributes.get("sample");
  if (sample !== undefined) return { sample, ...shared };
  return inline === undefined
    ? undefined
    : { text: attributes.has("data") ? inline : dedent(inline), ...shared };
}

function readControls(text: string): Control[] {
  if (text === "all") return [...CONTROLS];
  const names = text === "none" ? [] : words(text);
  const unknown = names.find((name) => !CONTROLS.some((control) => control === name));
  if (unknown) throw wrongAttribute("controls", unknown, `"all", "none" or any of ${CONTROLS.join(", ")}`);
  return CONTROLS.filter((control) => names.includes(control));
}

/** Takes away the indentation that the text owes to the HTML around it. */
function dedent(text: string): string {
  const lines = text.replace(/^\s*\n|\n\s*$/g, "").split("\n");
  const indent = /^[ \t]*/.exec(lines[0])?.[0] ?? "";
  const isShared = lines.every((line) => line.startsWith(indent) || line.trim() === "");
  return lines.map((line) => (isShared ? line.slice(indent.length) : line)).join("\n");
}
