import type { ClassTarget, Dataset } from "../../../table/dataset.ts";
import type { Grown } from "../../define.ts";
import type { FitContext } from "../../learner.ts";
import { chooserByTests } from "./choose.ts";
import { grow as growGuide, type Options } from "./grow.ts";
import { linearSplitter } from "./linear-split.ts";

export function grow(data: Dataset<ClassTarget>, options: Options, context: FitContext): Promise<Grown> {
  return growGuide(data, options, context, (rows) => chooserByTests(rows, linearSplitter(rows)));
}
