// The tables that a release is recorded on.
import { seededRandom } from "../src/core/random.ts";

/**
 * Dates, numbers, labels and missing values. `default` is a rare class and the likeliest target, though it is not the
 * last column. `branch` looks like a number and `grade` has no obvious order, so both need reading options.
 */
export function loansCsv(rows = 200, seed = 0): string {
  const random = seededRandom(seed);
  const pick = (labels: string[]): string => labels[Math.floor(labels.length * random())];
  const lines = Array.from({ length: rows }, (_, row) => {
    const opened = new Date(Date.UTC(2024, 0, 1 + row)).toISOString().slice(0, 10);
    const [income, grade] = [Math.round(200 + 600 * random()) / 10, pick(["tin", "zinc", "iron", "lead"])];
    const risk = (income < 35 ? 0.3 : 0.02) + (grade === "tin" ? 0.15 : 0);
    const amount = Math.round(2 * income + (grade === "lead" ? 60 : 0) + 30 * random()) + 0.5;
    const region = income + 30 * random() > 75 ? "north" : pick(["east", "south", "south"]);
    const outcome = random() < risk ? "yes" : "no";
    const branch = pick(["11", "12", "25", "31", "40", "47"]);
    return [opened, row % 11 === 0 ? "" : income, grade, outcome, branch, amount, region];
  });
  return `${["opened,income,grade,default,branch,amount,region", ...lines].join("\n")}\n`;
}

/** Rows to predict, of which the last two have unseen labels and only missing values. */
export function newLoansCsv(): string {
  return `${loansCsv(24, 1)}2030-01-01,500,gold,no,99,1,west\n,,,no,,,\n`;
}

/** Each class is a run of `x`. A tree that tells them all apart is just large enough for format 2. */
export function manyClassesCsv(): string {
  const rows = Array.from({ length: 3 * 360 }, (_, x) => `${x},c${Math.floor(x / 3)}\n`);
  return `x,label\n${rows.join("")}`;
}
