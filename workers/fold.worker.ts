import { workerData } from "node:worker_threads";
import { serveFolds } from "../src/runtime/threads/thread.ts";

serveFolds(workerData);
