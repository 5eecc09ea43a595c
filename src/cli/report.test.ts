import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Papa from "papaparse";
import { afterAll, describe, expect, test } from "vitest";
import { seededRandom } from "../core/random.ts";
import { HOSTILE_TEXTS } from "../tree/test-trees.ts";
import { EDITED } from "../tree/tree.ts";
import { copse } from "./test-cli.ts";

const folder = mkdtempSync(join(tmpdir(), "copse-report-"));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name: string, content: string | unknown[][]): string {
  writeFileSync(join(folder, name), typeof content === "string" ? content : Papa.unparse(content));
  return join(folder, name);
}

const random = seededRandom(5);
const rows = Array.from({ length: 200 }, (_, row) => {
  const age = Math.round(20 + 50 * random());
  const churn = random() < (age < 35 ? 0.8 : 0.05) ? "yes" : "no";
  return [`c${row}`, age, ["S", "M", "L"][row % 3], random() < 0.5 ? "heads" : "tails", churn];
});
const HEAD = ["customer id", "age", "size", "coin", "churn"];
const customers = file("customers.csv", [HEAD, ...rows, ["c200", 30, "S", "heads", ""]]);

const ENTITIES = { "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#x27;": "'", "&amp;": "&" };
const unescaped = (html: string) => html.replace(/&[#\w]+;/g, (entity) => ENTITIES[entity]);

async function report(...args: string[]) {
  const { code, out: html, err } = await copse("report", ...args);
  expect(code, err).toBe(0);
  const body = html.slice(html.indexOf("<body>"));
  return {
    html,
    text: unescaped(body.replace(/<\/?strong>/g, "").replace(/<[^>]*>/g, " ")).replace(/ +/g, " "),
  };
}

/** The arguments that a real shell makes of the report's command, whose files are in the folder that it is run in. */
function argumentsIn(html: string): string[] {
  const command = unescaped(/<pre>(.*)<\/pre>/s.exec(html)[1]);
  execFileSync("bash", ["-c", `copse() { printf '%s\\0' "$@"; }\n${command}`], { cwd: folder });
  const args = readFileSync(join(folder, "report.html"), "utf8").split("\0").slice(1, -1);
  return args.map((arg) => (existsSync(join(folder, arg)) ? join(folder, arg) : arg));
}

test("has every part, with the verdict and the held-out score of compare", async () => {
  const flags = [
    customers,
    "--target",
    "churn",
    "--learners",
    "cart,id3",
    "--exclude",
    "coin",
    "--cost",
    "yes=3",
  ];
  const { verdict, standings } = JSON.parse((await copse("compare", ...flags, "--json")).out);
  const { text } = await report(...flags, "--csv", join(folder, "leaves.csv"));
  const picked = standings.find(({ learner }) => learner === verdict.pick);
  for (const part of [
    'Predict whether "churn" is "no" or "yes", from 2 columns.',
    'missing a row costs 3 for "yes"',
    verdict.text,
    verdict.evidence,
    ...verdict.cautions,
    `${picked.testScore.toPrecision(4)} cost per row`,
    '201 rows and 5 columns from "customers.csv". 140 are for training, and 60 are held out',
    '"customer id" (an identifier or free text); "coin" (by choice).',
    'Left out 1 row with no label in "churn".',
    "Lift",
    "of the 60 held-out rows",
  ])
    expect(text).toContain(part);
  expect(text).not.toContain("Include it to use it");
  expect(readFileSync(join(folder, "leaves.csv"), "utf8").trim().split("\n")).toHaveLength(picked.leaves + 1);
});

test.each([
  [
    ["--goal", "ranking"],
    /AUC .* 50.0% for putting the rows in random order.*in order of their risk of "yes"/,
  ],
  [["--flag-share", "0.3"], /% of "yes" caught .*% of the rows flagged.*no more than 30% of the rows/],
  [["--min-recall", "0.8"], /% of "yes" caught .*% of the rest not flagged.*at least 80% of "yes"/],
  [["--test", customers], /For "yes", with 95% intervals: sensitivity/],
])("has the goal and the figures that go with %j", async (flags, words) => {
  expect((await report(customers, "--target", "churn", "--learners", "cart", ...flags)).text).toMatch(words);
});

describe("is honest", () => {
  const cart = [customers, "--learners", "cart"];
  const leaky = file("leaky.csv", [
    [...HEAD, "refund"],
    ...rows.map((row) => [...row, row[4] === "yes" ? 9 : 0]),
  ]);

  test.each([
    ["without a pick", [...cart, "--target", "coin"], /So no tree is recommended.*The figures are for/],
    [
      "about a leak that is left out",
      [leaky, "--learners", "cart", "--target", "churn"],
      /"refund" is "churn" under another name, so it is left out/,
    ],
    [
      "about a leak that is all there is",
      [leaky, "--learners", "cart", "--target", "churn", "--exclude", "age,size,coin"],
      /"refund" gives away "churn".*Do not act on this.*The figures are for/,
    ],
    [
      "with nothing held out",
      [...cart, "--target", "churn", "--test-share", "0"],
      /No rows were held out.*for the 200 training rows/,
    ],
    [
      "about another tree than the pick",
      [customers, "--target", "churn", "--learners", "cart,id3", "--about", "cart"],
      "The CART tree in this report is not the one that the verdict picks.",
    ],
  ])("%s", async (_, args, words) => {
    expect((await report(...args)).text).toMatch(words);
  });

  test("about a tree of the user's own, and a leak that only it uses", async () => {
    await copse(
      "fit",
      leaky,
      "--target",
      "churn",
      "--learners",
      "cart",
      "--include",
      "refund",
      "--out",
      folder,
    );
    const saved = join(folder, "cart.json");
    const edited = file(
      "edited.json",
      JSON.stringify({ ...JSON.parse(readFileSync(saved, "utf8")), learner: EDITED }),
    );
    const about = async (tree: string, ...more: string[]) =>
      (await report(leaky, "--target", "churn", "--learners", "cart", "--about", tree, ...more)).text;
    expect(await about(saved)).toMatch(
      /grown elsewhere.*held-out rows\. .*The saved tree in this report is outside the verdict/,
    );
    expect(await about(edited)).toContain("while watching the held-out rows is fitting them");
    expect(await about(edited, "--depth", "0")).toContain(
      'It uses "refund", which may give away the answer.',
    );
  });

  test("about a class that only the test file has", async () => {
    const later = file("later.csv", [HEAD, ...rows.slice(0, 20), ["x", 30, "S", "heads", "paused"]]);
    const { text } = await report(...cart, "--target", "churn", "--test", later);
    expect(text).toMatch(/of the 21 test-file rows.*paused.*the 21 of the test file "later.csv" for testing/);
  });
});

describe("its command, run by a shell, gives the same report", () => {
  const [target, size, coin] = ['it\'s $HOME `id` "churn"', "size=a, b", "-co*in\u202e!"];
  const awkward = file("my customers' (1).csv", [
    ["id", "age", size, coin, target],
    ...rows.map((row) => [
      ...row.slice(0, 2),
      `${row[2]}, or so`,
      row[3],
      row[4] === "yes" ? "a=b; c" : "N/A",
    ]),
  ]);
  test.each([
    [
      "awkward names",
      [
        awkward,
        "--target",
        target,
        "--exclude",
        coin,
        "--cost",
        "a=b; c=4",
        "--no-missing-words",
        "--order",
        `"${size}"="S, or so","M, or so","L, or so"`,
        "--delimiter",
        ",",
        "--learners",
        "cart,c45",
      ],
    ],
    [
      "each learner's options",
      [
        customers,
        "--target",
        "churn",
        "--learners",
        "cart,c45,gosdt",
        "--prune",
        "--set",
        "cart.minLeaf=20",
        "--min-leaf",
        "3",
        "--lambda",
        "0.02",
        "--seed",
        "7",
        "--depth",
        "3",
        "--simplify",
      ],
    ],
    [
      "a recall, by groups",
      [
        customers,
        "--target",
        "churn",
        "--learners",
        "cart",
        "--min-recall",
        "0.8",
        "--positive",
        "yes",
        "--test-groups",
        "age",
        "--max-leaves",
        "3",
        ...["--title", "It's $HOME", "--note", "Two\nlines", "--name", "2=a=b"],
      ],
    ],
    [
      "a regression on a test file",
      [
        customers,
        "--target",
        "age",
        "--task",
        "regression",
        "--learners",
        "cart",
        "--test",
        customers,
        "--type",
        "size=category",
      ],
    ],
  ])("for %s", async (_, args) => {
    const { html } = await report(...args);
    const again = argumentsIn(html);
    expect((await report(...again)).html).toBe(html);
    // Both reports could lack the same option, so the trees are checked too.
    const treesOf = async (flags: string[]) => {
      const plain = flags.filter(
        (flag, at) =>
          !/^--(about|simplify|title|note|name)$/.test(flag) &&
          !/^--(about|title|note|name)$/.test(flags[at - 1]),
      );
      return JSON.parse((await copse("compare", ...plain, "--json")).out).standings;
    };
    expect(await treesOf(again)).toEqual(await treesOf(args));
  });
});

test("the user's text stays text", async () => {
  const texts = [...HOSTILE_TEXTS, "</pre></style></title><img src=x>"];
  const target = "<img src=x onerror=alert(1)>";
  const hostile = file("<img>.csv", [
    ["<img>", target],
    ...rows.map((_, row) => [texts[row % texts.length], texts[(row % texts.length) % 4]]),
  ]);
  const { html, text } = await report(
    hostile,
    "--target",
    target,
    "--include",
    "<img>",
    "--learners",
    "cart",
  );
  expect(html).not.toMatch(/<(img|script)/);
  expect(text).toContain(`What predicts "${target}"?`);
});

test.each([
  [["--json"], "copse compare --json"],
  [["--trees", "3"], "Leave out --trees"],
  [["--learners", "cart", "--about", "id3"], "id3 is not among the learners"],
  [["--about", "nowhere.json"], 'Could not read "nowhere.json"'],
  [["--set", "cart.depht=3"], 'cart has no option "depht"'],
  [["--set", "cart"], "must be LEARNER.OPTION=VALUE"],
])("refuses %j", async (flags, words) => {
  expect(await copse("report", customers, ...flags)).toEqual({
    code: 2,
    out: "",
    err: expect.stringContaining(words),
  });
});
