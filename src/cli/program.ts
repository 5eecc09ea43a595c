import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { InputError } from "../core/input-error.ts";
import { NoTreeError } from "../study/compare/direct.ts";
import { AS_FLAG, hintFor } from "../study/problem/spelling.ts";
import { addCompare } from "./compare.ts";
import { addEmbed } from "./embed.ts";
import { addExport } from "./export.ts";
import { addFit } from "./fit.ts";
import { EXIT } from "./fitting.ts";
import { addInspect } from "./inspect.ts";
import { checkOutputs, type InputFlags, inputsOf, STANDARD_OUTPUT } from "./outputs.ts";
import { addPredict } from "./predict.ts";
import { addReport } from "./report.ts";
import { addServe } from "./serve.ts";
import { ClosedPipeError, tell } from "./terminal.ts";

function explainUsage(message: string): void {
  const [, unknown] = /unknown option '--(?:no-)?([^'=]+)/.exec(message) ?? [];
  const hint = unknown === undefined ? "" : hintFor(unknown, AS_FLAG);
  tell(`${message.trim().replace(/'$/, "'.")}${hint} See "copse help COMMAND".`);
}

/** Runs one command, and leaves its exit code in `process.exitCode`. */
export async function run(args: string[]): Promise<void> {
  const program = new Command("copse")
    .description(manifest.description)
    .version(manifest.version)
    .configureOutput({ outputError: explainUsage })
    .exitOverride()
    .hook("preAction", (_, command) => {
      const flags = command.opts<InputFlags & { csv?: string }>();
      checkOutputs([STANDARD_OUTPUT, flags.csv ?? []].flat(), inputsOf(command.args, flags));
    });
  for (const add of [addInspect, addFit, addCompare, addReport, addPredict, addExport, addServe, addEmbed])
    add(program);
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (error instanceof ClosedPipeError) return;
    if (error instanceof InputError) tell(`error: ${error.message}`);
    else if (!(error instanceof CommanderError)) throw error;
    else if (error.exitCode === 0) return;
    process.exitCode = error instanceof NoTreeError ? EXIT.noTree : EXIT.badInput;
  }
}
