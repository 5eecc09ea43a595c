export { type Findings, findingsOf } from "./compare.ts";
