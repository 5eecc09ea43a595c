// Workers for a test: the real jobs, run in this thread.
import { infoOf } from "../../learners/learner.ts";
import { LEARNERS } from "../../learners/registry.ts";
import { framedPreparer } from "../../study/problem/framing.ts";
import { guessTarget } from "../../table/infer/target.ts";
import { readFile } from "../../table/readers/read.ts";
import { loadModel } from "../model/node.ts";
import type { Workers } from "./client.ts";
import type { TableSource } from "./protocol.ts";
import { QUERIES, type Question } from "./queries.ts";

/** Every job waits for `gate` first. `closed` gains the name of each table that is closed. */
export function testWorkers(
  gate: (job: object) => unknown = () => {},
  closed: string[] = [],
): Pick<Workers, "learners" | "open"> {
  async function open(source: TableSource): Promise<unknown> {
    await gate({ name: "read", source });
    const { table } = await readFile(source.blob, { ...source.options }, source.isLenient);
    const prepare = framedPreparer(table, source.name);
    async function query({ name, problem, request }: Question, options?: object): Promise<unknown> {
      await gate({ name, problem, request, ...options });
      return QUERIES[name](prepare(problem), request as never, { report() {}, loadModel } as never);
    }
    const info = { ...table, formerNames: [{ name: "index" }], guessedTarget: guessTarget(table) };
    return { id: source.name, source, info, query, pause() {}, close: () => closed.push(source.name) };
  }
  return { learners: async () => LEARNERS.map(infoOf), open: open as Workers["open"] };
}
