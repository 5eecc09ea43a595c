import { lazyQuery } from "../workers/query.ts";

const load = (): Promise<typeof import("./inspecting.ts")> => import("./inspecting.ts");

export const INSPECTING_QUERIES = {
  listNodeRows: lazyQuery(async () => (await load()).listNodeRows),
  nodeRowsCsv: lazyQuery(async () => (await load()).nodeRowsCsv),
  predictFile: lazyQuery(async () => (await load()).predictFile),
};
