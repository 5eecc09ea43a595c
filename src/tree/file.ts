import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { type GenericSchema, getDotPath, safeParse } from "valibot";
import { InputError } from "../core/input-error.ts";
import { withCounts } from "./counts.ts";
import type { Ensemble, Predictor } from "./ensemble.ts";
import { faultsOfEnsemble, faultsOfTree } from "./faults.ts";
import { ensembleSchema, treeSchema } from "./schema.ts";
import { shareable } from "./shareable.ts";
import type { Tree } from "./tree.ts";

const NEWEST_FORMATS = { tree: 2, ensemble: 3 };
/** Copse's own fields nest ten deep. Unknown ones are kept, and saving or copying them must not overflow the stack. */
const DEEPEST_NESTING = 64;
const HOW_TO_SAVE = "Save one with `copse fit --out DIR`, or as JSON from the app.";

/** A tree or an ensemble as JSON, with a line for each column and node so that it reads and compares well. */
export function saveTree(predictor: Predictor): string {
  const fields = Object.entries(shareable(predictor))
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `  ${JSON.stringify(key)}: ${fieldText(value)}`);
  return `{\n${fields.join(",\n")}\n}\n`;
}

function fieldText(value: unknown): string {
  if (!Array.isArray(value) || typeof value[0] !== "object") return JSON.stringify(value);
  return `[\n${value.map((item) => `    ${JSON.stringify(item)}`).join(",\n")}\n  ]`;
}

/** Opens a saved tree, and throws an `InputError` that names the fault unless all of it is sound. */
export function loadTree(saved: string | Uint8Array): Tree {
  const predictor = loadPredictor(saved);
  if (!("trees" in predictor)) return predictor;
  throw new InputError(
    "This file holds an ensemble, not one tree. Use it with `copse predict` or `loadEnsemble`, or take a tree " +
      "out of it with `copse export --member N --format json`.",
  );
}

/** As `loadTree`, for an ensemble. */
export function loadEnsemble(saved: string | Uint8Array): Ensemble {
  const predictor = loadPredictor(saved);
  if ("trees" in predictor) return predictor;
  throw new InputError("This file holds one tree, not an ensemble. Open it with `loadTree`.");
}

export function loadPredictor(saved: string | Uint8Array): Predictor {
  const json = parseJson(saved);
  if (typeof json !== "object" || json === null || !("format" in json)) {
    throw new InputError(`This JSON is not a Copse tree: it has no "format" field. ${HOW_TO_SAVE}`);
  }
  const newest = NEWEST_FORMATS["trees" in json ? "ensemble" : "tree"];
  if (typeof json.format === "number" && json.format > newest) {
    throw new InputError(
      `This tree has format ${json.format}, and this Copse reads up to format ${newest}. Update Copse.`,
    );
  }
  if (nestsDeeper(json, DEEPEST_NESTING)) {
    throw new InputError(
      `The tree file is damaged: a field is nested over ${DEEPEST_NESTING} deep. Save the tree again.`,
    );
  }
  if (!("trees" in json)) return withCounts(checked(json, treeSchema, faultsOfTree));
  const ensemble = checked(json, ensembleSchema, faultsOfEnsemble);
  return { ...ensemble, trees: ensemble.trees.map(withCounts) };
}

function nestsDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => nestsDeeper(inner, levels - 1));
}

function parseJson(saved: string | Uint8Array): unknown {
  // Windows PowerShell saves redirected output as UTF-16.
  const text =
    typeof saved === "string" ? saved : new TextDecoder(getBOMEncoding(saved) ?? "utf-8").decode(saved);
  try {
    return JSON.parse(text.trim());
  } catch (cause) {
    throw new InputError(`This is not a Copse tree: it is not JSON, or it was cut short. ${HOW_TO_SAVE}`, {
      cause,
    });
  }
}

function checked<T>(json: unknown, schema: GenericSchema<T>, faultsOf: (value: T) => Iterable<string>): T {
  const issue = safeParse(schema, json, { abortEarly: true }).issues?.[0];
  const [fault] = issue
    ? [`${getDotPath(issue)} ${issue.input === undefined ? "is absent" : `is not valid (${issue.message})`}`]
    : faultsOf(json as T);
  if (fault) throw new InputError(`The tree file is damaged: ${fault}. Save the tree again.`);
  return json as T;
}
