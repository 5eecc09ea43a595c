import { seededRandom } from "../../core/random.ts";
import { metatree } from "../../learners/metatree/metatree.ts";
import type { SplitModel, Tensor } from "../../learners/metatree/model.ts";
import type { Dataset } from "../../table/dataset.ts";

export type Inputs = Record<string, Tensor>;

export const TABLE = { rows: 256, columns: 10 };

/** What MetaTree asks the network about the root of a generated table. */
export async function rootInputs(model: SplitModel): Promise<Inputs> {
  const asked: Inputs[] = [];
  const run: SplitModel["run"] = (inputs) => {
    asked.push(inputs);
    return model.run(inputs);
  };
  await metatree.fit(
    generatedTable(),
    { maxDepth: 1, seed: 0 },
    { loadModel: async () => ({ ...model, run }) },
  );
  return asked[0];
}

/** The same nodes, `times` over, as one batch. */
export function repeat(inputs: Inputs, times: number): Inputs {
  const tile = ({ data, dims: [nodes, ...shape] }: Tensor): Tensor => ({
    dims: [nodes * times, ...shape],
    data: Float32Array.from({ length: data.length * times }, (_, index) => Number(data[index % data.length])),
  });
  return Object.fromEntries(Object.entries(inputs).map(([name, tensor]) => [name, tile(tensor)]));
}

function generatedTable(): Dataset {
  const random = seededRandom(0);
  const features = Array.from({ length: TABLE.columns }, (_, column) => ({
    schema: { name: `x${column}`, type: "number" as const },
    values: Float64Array.from({ length: TABLE.rows }, random),
  }));
  const labels = Int32Array.from(features[0].values, (value) => Number(value > random()));
  const classes = ["no", "yes"];
  const schema = { name: "class", type: "category" as const, levels: classes };
  return { rows: TABLE.rows, features, target: { task: "classification", schema, classes, labels } };
}
