import { type BigIntStats, existsSync, fstatSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../core/input-error.ts";
import { LEARNERS } from "../learners/registry.ts";
import { listed } from "../table/wording.ts";
import type { Predictor } from "../tree/ensemble.ts";
import { saveTree } from "../tree/file.ts";
import { makeFolder, writeTextFile } from "./files.ts";
import { warn } from "./terminal.ts";

/** A path, or the descriptor of a standard stream, which the shell may have tied to a file. */
type Place = string | URL | number;

const STANDARD_INPUT = 0;
export const STANDARD_OUTPUT = 1;

/** The flags that name a file to read. */
export interface InputFlags {
  test?: string;
  model?: string;
  about?: string;
}

/** Every file that a command reads: its arguments, and what its flags name. */
export function inputsOf(args: string[], { test, model, about }: InputFlags): string[] {
  return [...args, test, model, about].filter((path) => path !== undefined);
}

/** Throws an `InputError` if an output is one of the inputs, by whatever path or link. */
export function checkOutputs(outputs: Place[], inputs: string[]): void {
  const placeOf = (input: string): Place =>
    input === "-"
      ? STANDARD_INPUT
      : URL.canParse(input) && input.startsWith("file:")
        ? new URL(input)
        : input;
  const inputOf = new Map(inputs.map((input) => [identityOf(placeOf(input)), input]));
  for (const output of outputs) {
    const identity = identityOf(output);
    const input = identity && inputOf.get(identity);
    if (!input) continue;
    const target = output === STANDARD_OUTPUT ? "standard output" : `"${output}"`;
    const source = input === "-" ? "the file on standard input" : `"${input}"`;
    throw new InputError(
      `Writing to ${target} would overwrite ${source}, which this command reads. Write to another place.`,
    );
  }
}

/** The same for every name of one file. A terminal or a pipe has none, and nor has a path that leads nowhere. */
function identityOf(place: Place): string | undefined {
  let stats: BigIntStats;
  try {
    stats =
      typeof place === "number" ? fstatSync(place, { bigint: true }) : statSync(place, { bigint: true });
  } catch {
    return undefined; // Reading or writing it will say what is wrong.
  }
  return stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
}

/** The folder of `--out`, which has a file for each learner. */
export interface TreeFolder {
  save(learner: string, tree: Predictor): Promise<void>;
  /** Names the trees of other runs that now lie beside this one's. */
  close(): void;
}

export async function openTreeFolder(
  folder: string,
  learners: string[],
  inputs: string[],
): Promise<TreeFolder> {
  const pathOf = (learner: string): string => join(folder, `${learner}.json`);
  await makeFolder(folder);
  checkOutputs(learners.map(pathOf), inputs);
  const saved = new Set<string>();
  return {
    async save(learner, tree) {
      await writeTextFile(pathOf(learner), saveTree(tree));
      saved.add(learner);
    },
    close() {
      const stale = LEARNERS.filter(({ id }) => !saved.has(id) && existsSync(pathOf(id)));
      if (saved.size === 0 || stale.length === 0) return;
      const names = listed(stale.map(({ id }) => `${id}.json`));
      const [are, them] = stale.length === 1 ? ["is", "it"] : ["are", "them"];
      warn([
        `${names} in ${folder} ${are} from another run. Delete ${them}, or give each run its own folder.`,
      ]);
    },
  };
}
