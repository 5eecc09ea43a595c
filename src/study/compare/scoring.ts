export { findOptimum, type Optimum, scoreHeldOut } from "./jobs.ts";
