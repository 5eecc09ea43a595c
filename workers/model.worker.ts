import { ModelHost } from "../src/runtime/model/host.ts";
import { exposeWorker } from "../src/runtime/workers/spawn.ts";

exposeWorker(new ModelHost());
