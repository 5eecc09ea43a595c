import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { InputError } from "../core/input-error.ts";
import { addEmbed } from "./embed.ts";
import { addExport } from "./export.ts";
import { addFit } from "./fit.ts";
import { addInspect } from "./inspect.ts";
import { addPredict } from "./predict.ts";
import { addServe } from "./serve.ts";
import { tell } from "./terminal.ts";

const BAD_INPUT = 2;

/** Runs one command, and leaves its exit code in `process.exitCode`. */
export async function run(args: string[]): Promise<void> {
  const program = new Command("copse")
    .description(manifest.description)
    .version(manifest.version)
    .configureOutput({ outputError: (message) => tell(`${message.trim()} See "copse help COMMAND".`) })
    .exitOverride();
  for (const add of [addInspect, addFit, addPredict, addExport, addServe, addEmbed]) add(program);
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (error instanceof InputError) tell(`error: ${error.message}`);
    else if (!(error instanceof CommanderError)) throw error;
    else if (error.exitCode === 0) return;
    process.exitCode = BAD_INPUT;
  }
}
