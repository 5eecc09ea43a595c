export type { Settings } from "../../workspace/settings.ts";
export { changeOption, changeSettings } from "./change-settings.ts";
export { loadSample, loadTable } from "./load-table.ts";
export { notify } from "./notices.ts";
export { type Panel, useApp } from "./state.ts";
export { useQuery } from "./use-query.ts";
export { workers } from "./workers.ts";
