import { describe } from "vitest";
import { c50Suite } from "../../scripts/oracles/c50-suite.ts";
import { j48Suite } from "../../scripts/oracles/j48-suite.ts";
import { PACKAGED_SETS } from "../../scripts/oracles/sets.ts";
import { sklearnSuite } from "../../scripts/oracles/sklearn-suite.ts";

describe("beside scikit-learn", () => sklearnSuite("sklearn", PACKAGED_SETS));
describe("beside scikit-learn, with costs and limits", () => sklearnSuite("sklearn-goals", PACKAGED_SETS));
describe("beside scikit-learn, with row weights", () => sklearnSuite("sklearn-weights", PACKAGED_SETS));
describe("beside Weka", () => j48Suite(PACKAGED_SETS));
describe("beside R", () => c50Suite(PACKAGED_SETS));
