import { expect, test } from "vitest";
import { gaussian, randomIndex, seededRandom } from "./core/random.ts";
import { LEARNERS } from "./learners/registry.ts";
import { modelLoader } from "./runtime/model/load.ts";
import { allRows } from "./table/dataset.ts";
import { readTable } from "./table/readers/read.ts";
import { subset } from "./table/subset.ts";
import { toDataset } from "./table/training.ts";
import { leavesOfRows } from "./tree/route.ts";
import { rulesOfLeaves } from "./tree/rule.ts";

const DAY = 86_400_000;
const SOILS = ["clay", "loam, wet", "loam", "wet", "not known"];

/** Coarse values, so that held-out rows often lie in a cut's empty stretch, and on the cut itself. */
function plants(seed: number) {
  const random = seededRandom(seed);
  const sometimes = (value) => (random() < 0.08 ? undefined : value);
  return Array.from({ length: 500 }, (_, row) => {
    const height = Math.round(168 + 20 * gaussian(random)) / 10;
    const [mass, price] = [gaussian(random), 500 * randomIndex(random, 400)];
    const sown = (19_000 + randomIndex(random, 300)) * DAY;
    const soil = SOILS[randomIndex(random, SOILS.length)];
    const score = height / 2 + mass + price / 8e4 + (sown / DAY - 19_000) / 150 + soil.length / 3;
    const yields = Math.round(score + gaussian(random) / 2);
    return {
      height,
      mass: sometimes(mass),
      price,
      sown: sometimes(sown),
      soil: sometimes(row > 450 ? "peat" : soil),
      yields,
    };
  });
}

function csvOf(rows, task) {
  const lines = rows.map(({ height, mass = "", price, sown, soil = "", yields }) => {
    const day = sown ? new Date(sown).toISOString().slice(0, 10) : "";
    return [
      height,
      mass,
      price,
      day,
      `"${soil}"`,
      task === "regression" ? yields : "abc"[yields % 3 && 1 + Number(yields > 12)],
    ];
  });
  return ["height,mass,price,sown,soil,yields", ...lines].join("\n");
}

const parse = (text) => (/^\d{4}-/.test(text) ? Date.parse(text) : Number(text.replaceAll(",", "")));
const labels = (list) => list.match(/"[^"]*"|[^, ][^,]*/g).map((label) => label.replaceAll('"', ""));

/** Reads a condition as a person would, from its words alone. */
function meets(row, condition: string): boolean {
  if (condition.includes("×")) return meetsSum(row, condition);
  const value = row[condition.match(/height|mass|price|sown|soil/)[0]];
  if (value === undefined) return /\(or missing\)$| is (missing|anything)$/.test(condition);
  const text = condition.replace(" (or missing)", "");
  if (/ is (present|anything)$/.test(text)) return true;
  if (/ (is missing|has no value that fits)$/.test(text)) return false;
  const [, verb, list] = text.match(/ is (not |one of |none of |)(.*)/) ?? [];
  if (list) return labels(list).includes(value) !== verb.startsWith("no");
  const [, above, sign, cut] = text.match(/^(?:(\S+) < )?\w+ ([≤>]) (\S+)$/);
  return (!above || value > parse(above)) && value > parse(cut) === (sign === ">");
}

function meetsSum(row, condition: string): boolean {
  const [, sum, sign, cut, fills = ""] = condition.match(/^(.*) ([≤>]) (\S+)(?: \((.*)\))?$/);
  const known = (name) => row[name] ?? parse(fills.match(`a missing ${name} counts as ([^;]+)`)[1]);
  let total = 0;
  for (const [, minus, weight, name] of sum.matchAll(/(− )?(\S+) × (\[.*?\]|\w+)/g)) {
    const level = name.match(/^\[soil is (.*)\]$/)?.[1];
    const isDate = name === "[sown in days since 1970]";
    const value = level ? Number(row.soil === labels(level)[0]) : isDate ? known("sown") / DAY : known(name);
    total += (minus ? -1 : 1) * parse(weight) * value;
  }
  return total > parse(cut) === (sign === ">");
}

const cases = LEARNERS.flatMap((learner) => learner.tasks.map((task) => ({ learner, id: learner.id, task })));

test.each(cases)(
  "$id, $task: a held-out row meets its own leaf's printed rule, and no other",
  async ({ learner, task }) => {
    for (const seed of [1, 2]) {
      const rows = plants(seed);
      const { data } = toDataset(await readTable(csvOf(rows, task)), { target: "yields", task });
      const options = { maxDepth: 3, seed, effort: 2, budget: 2, lambda: 0.002 };
      const tree = await learner.fit(subset(data, allRows(150)), options, { loadModel: modelLoader() });
      const rules = [...rulesOfLeaves(tree)];
      expect(rules.length).toBeGreaterThan(1);
      const met = rows.map((row) =>
        rules
          .filter(({ conditions }) => conditions.every((text) => meets(row, text)))
          .map(({ leaf }) => leaf),
      );
      expect(met).toEqual(Array.from(leavesOfRows(tree, data.features, data.rows), (leaf) => [leaf]));
    }
  },
);
