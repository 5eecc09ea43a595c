import { type Random, randomIndex, seededRandom } from "../../core/random.ts";
import { pathTo } from "../../tree/edit.ts";
import type { Tree } from "../../tree/tree.ts";
import type { Edit } from "./editing.ts";

const WARDS = ["east", "north", "south", "west"];
const GRADES = ["low", "medium", "high"];

function patient(random: Random): Record<string, string | number> {
  const [age, pulse] = [20 + randomIndex(random, 70), Math.round(500 + 600 * random()) / 10];
  const [ward, grade] = [randomIndex(random, 4), randomIndex(random, 3)];
  const risk = age / 40 + pulse / 90 + grade / 5 + (ward % 2) / 4 + random() / 2;
  return {
    age,
    pulse: random() < 0.1 ? "" : pulse,
    ward: random() < 0.1 ? "" : WARDS[ward],
    grade: GRADES[grade],
    seen: new Date(Date.UTC(2024, 0, 1 + randomIndex(random, 360))).toISOString().slice(0, 10),
    stay: Math.round(400 * risk) / 100,
    outcome: risk > 3 ? "died" : "lived",
  };
}

const patients = seededRandom(1);
const rows = Array.from({ length: 240 }, () => patient(patients));

/** Made-up patients, with numbers, a category, an order, a date, missing values and both kinds of target. */
export const WARD = { rows, csv: [Object.keys(rows[0]), ...rows.map(Object.values)].join("\n") };

/** Any edit of any node of a tree on `WARD`. Many are impossible. */
export function randomEdit(random: Random, tree: Tree): Edit {
  const any = <T>(...choices: T[]): T => choices[randomIndex(random, choices.length)];
  const sides = WARDS.map(() => any(0, 1, 2));
  const groups = [...new Set(sides)].map((side) => WARDS.filter((_, ward) => sides[ward] === side));
  const action = any<Edit>(
    { split: { column: any("age", "pulse", "ward", "grade", "seen") } },
    { split: { column: any("age", "pulse"), threshold: 30 + randomIndex(random, 70) } },
    { split: { column: "ward", groups } },
    { split: { column: any("pulse", "ward"), missing: any(0, 1) } },
    { prune: true },
    { label: any(null, tree.task === "regression" ? 10 : any(...tree.classes)) },
    { regrow: { learner: any("cart", "c45", "tao", "gosdt"), maxDepth: any(1, 2) } },
    { lock: any(true, true, false) },
    { optimise: true },
    { round: true },
  );
  const node = any(0, randomIndex(random, tree.nodes.length), randomIndex(random, tree.nodes.length));
  return { at: pathTo(tree, node), ...action };
}
