import type { Command } from "commander";
import { countOf } from "../tree/format.ts";
import { copyEmbedFiles } from "./embed-files.ts";
import { print } from "./terminal.ts";

export function addEmbed(program: Command): void {
  program
    .command("embed")
    .description("copy the files that <copse-demo> and <copse-tree> need into a site's static folder")
    .argument("<dir>", "such as docs/public/copse")
    .action(async (folder: string) => {
      const files = await copyEmbedFiles(folder);
      await print(
        `Copied ${countOf(files.length, "file")} to ${folder}. In a page, load copse-element.js from there:\n\n` +
          '  <script type="module" src="/copse/copse-element.js"></script>\n' +
          '  <copse-demo src="/data.csv"></copse-demo>\n',
      );
    });
}
