export { defaultCriterion as cartCriterion } from "../../core/grower.ts";
