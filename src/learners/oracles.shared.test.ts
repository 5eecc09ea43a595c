import { describe } from "vitest";
import { c50Suite } from "../../scripts/oracles/c50-suite.ts";
import { j48Suite } from "../../scripts/oracles/j48-suite.ts";
import { PUBLIC_SETS } from "../../scripts/oracles/sets.ts";
import { sklearnSuite } from "../../scripts/oracles/sklearn-suite.ts";

describe("beside scikit-learn", () => sklearnSuite("sklearn", PUBLIC_SETS));
describe("beside Weka", () => j48Suite(PUBLIC_SETS));
describe("beside R", () => c50Suite(PUBLIC_SETS));
