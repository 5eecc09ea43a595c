import { describe } from "vitest";
import { GOAL_SETS, WEIGHTED_SETS } from "../../scripts/oracles/sets.ts";
import { sklearnSuite } from "../../scripts/oracles/sklearn-suite.ts";

describe("beside scikit-learn, with costs and limits", () => sklearnSuite("sklearn-goals", GOAL_SETS));
describe("beside scikit-learn, with row weights", () => sklearnSuite("sklearn-weights", WEIGHTED_SETS));
