// MetaTree with a rule in place of its network, in one job or in all, without its teacher, and beside other networks.
//   npm run bench:ablations -- [--depths 2,3,4] [--draws 4] [--model FILE.onnx] [--plot FILE.svg]
import { mean } from "../../src/evaluate/metrics.ts";
import { JOBS } from "../../src/learners/metatree/format.ts";
import { networkGuide } from "../../src/learners/metatree/network.ts";
import { loadModel } from "../../src/runtime/model/node.ts";
import { contender, guidedBy, WITHOUT_NETWORK, WITHOUT_TEACHER, withModel } from "./contenders.ts";
import { readFlags } from "./flags.ts";
import { drawsFrom, meanAccuracies } from "./protocol.ts";
import { markdownTable, saveBars, withError } from "./report.ts";
import { RULES, TUNED_RULES } from "./rules/guide.ts";

const flags = readFlags({ draws: 4, depths: [2, 3, 4] });
const network = networkGuide(await loadModel());
const variants = [
  contender("metatree"),
  ...flags.models.map(withModel),
  ...JOBS.map((job) => guidedBy(`A rule to ${job}`, { ...network, [job]: RULES[job] })),
  WITHOUT_NETWORK,
  guidedBy("No network, tuned teacher", TUNED_RULES),
  WITHOUT_TEACHER,
];
/** Each has its lead over CART, `[table][depth]`, and the time of its fits. */
const results = variants.map((variant) => ({ ...variant, leads: [] as number[][], ms: [] as number[] }));

for await (const table of flags.tables()) {
  const draws = drawsFrom(table, flags.draws);
  for (const { leads } of results) leads.push([]);
  for (const depth of flags.depths) {
    const [cart] = await meanAccuracies([contender("cart")], draws, depth);
    for (const result of results) {
      const start = performance.now();
      const [accuracy] = await meanAccuracies([result], draws, depth);
      result.ms.push((performance.now() - start) / draws.length);
      result.leads.at(-1)?.push(accuracy - cart);
    }
  }
}

const rows = results.map(({ label, leads, ms }, variant) => [
  label,
  ...flags.depths.map((_, depth) => withError(leads.map((table) => table[depth]))),
  variant === 0 ? "" : withError(leads.map((table, i) => mean(table) - mean(results[0].leads[i]))),
  mean(ms).toFixed(0),
]);
const depths = flags.depths.map((depth) => `Depth ${depth}`);
console.log(markdownTable(["Points above CART", ...depths, "Above MetaTree", "ms a fit"], rows));
saveBars(flags.plot, {
  label: "Ablations",
  bars: results.map(({ label, style, leads }) => ({ label, style, value: mean(leads.flat()) })),
  axis: { label: `Points above CART at depths ${flags.depths.join(", ")}`, format: (x) => x.toFixed(2) },
});
