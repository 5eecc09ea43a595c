import { exposeWorker } from "../src/runtime/workers/spawn.ts";
import { TableHost } from "../src/runtime/workers/table-host.ts";

exposeWorker(new TableHost());
