import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { Command } from "commander";
import sirv from "sirv";
import { InputError } from "../core/input-error.ts";
import { packagePath } from "../runtime/model/package-path.ts";
import { print } from "./terminal.ts";
import { wholeNumber } from "./values.ts";

const HOST = "127.0.0.1";
const DEFAULT_PORT = 4173;

export function addServe(program: Command): void {
  program
    .command("serve")
    .description(`serve the app on ${HOST}`)
    .option("--port <n>", "0 picks a free one", wholeNumber, DEFAULT_PORT)
    .action(async ({ port }: { port: number }) => {
      const server = await serveFolder(packagePath("dist"), port);
      await print(
        `Copse is at http://${HOST}:${(server.address() as AddressInfo).port}/\nPress Ctrl+C to stop.\n`,
      );
    });
}

export async function serveFolder(folder: string, port: number): Promise<Server> {
  if (!existsSync(join(folder, "index.html"))) {
    throw new InputError('The app is not built yet. Run "npm run build" in Copse\'s folder.');
  }
  // `dev` looks each file up afresh and has browsers revalidate, so a new build shows without a restart.
  const sendFile = sirv(folder, { dev: true, etag: true });
  // A page on another port may then load the elements. The folder holds nothing of the user's.
  const server = createServer((request, response) =>
    sendFile(request, response.setHeader("Access-Control-Allow-Origin", "*")),
  );
  try {
    await once(server.listen(port, HOST), "listening");
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    const reason = code === "EADDRINUSE" ? "is in use" : `cannot be used (${code})`;
    throw new InputError(`Port ${port} ${reason}. Choose another with --port N.`, { cause });
  }
  return server;
}
