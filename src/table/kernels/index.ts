// Loops for reading and sorting, called through ../orders.ts. See "Kernels" in docs/architecture.md.
export { argsort } from "./argsort.ts";
export { breaksAlong } from "./breaks.ts";
export { filterOrder } from "./filter-order.ts";
export { survey } from "./survey.ts";
