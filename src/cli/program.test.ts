import { mkdtempSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { afterAll, describe, expect, test } from "vitest";
import { fit as fitTree, loadTree, predict, readTable } from "../index.ts";
import { LEARNERS } from "../learners/registry.ts";
import { copse } from "./test-cli.ts";

const folder = mkdtempSync(join(tmpdir(), "copse-cli-"));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name: string, content: string | Uint8Array) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const rows = Array.from({ length: 60 }, (_, row) => {
  const height = ((row * 37) % 60) + 0.5;
  return [height, ["clay", "loam", "sand"][row % 3], height > 30 ? "tall" : "short"];
});
const csv = `height,soil,kind\n${rows.join("\n")}\n`;
const plants = file("plants.csv", csv);
const json = async (...args: string[]) => JSON.parse((await copse(...args, "--json")).out);

await copse("fit", plants, "--learners", "cart", "--test-share", "0", "--out", join(folder, "saved"));
const tree = join(folder, "saved", "cart.json");

describe("inspect", () => {
  test("reports the dialect, the columns and the classes", async () => {
    expect(await json("inspect", file("plants.gz", gzipSync(csv.replaceAll(",", ";"))))).toEqual({
      rows: 60,
      delimiter: ";",
      quote: '"',
      encoding: "utf-8",
      warnings: expect.any(Array),
      target: "kind",
      classes: ["short", "tall"],
      columns: [
        { name: "height", type: "number", missing: 0, min: 0.5, max: 59.5 },
        { name: "soil", type: "category", missing: 0 },
        { name: "kind", type: "category", missing: 0 },
      ],
    });
  });

  test("works on a file that is no use for training, and says why it is not", async () => {
    const report = await json(
      "inspect",
      file("one-class.csv", csv.replaceAll("tall", "short")),
      "--target",
      "kind",
    );
    expect(report).toMatchObject({ rows: 60, classes: ["short"] });
    expect(report.warnings.join()).toContain("class");
  });

  test("takes overrides in place of guesses", async () => {
    const odd = file("odd.txt", "notes\nwhen\tcode\tsize\n01/02/2020\t7\t1,250\n03/04/2020\t8\t2,500\n");
    const flags = "--header-line 2 --delimiter tab --decimal , --date-order mdy --type code=category".split(
      " ",
    );
    expect((await json("inspect", odd, ...flags)).columns).toMatchObject([
      { type: "date", min: Date.parse("2020-01-02") },
      { type: "category" },
      { type: "number", max: 2.5 },
    ]);
  });
});

describe("fit", () => {
  test("compares every learner that is on by default, at depth 2 with 30% held out", async () => {
    const report = await json("fit", plants);
    expect(report).toMatchObject({ task: "classification", trainRows: 42, testRows: 18 });
    expect(report.results).toMatchObject(
      LEARNERS.filter(({ onByDefault }) => onByDefault).map(({ id }) => ({
        learner: id,
        trainScore: expect.any(Number),
        testScore: expect.any(Number),
        ms: expect.any(Number),
        tree: { format: 1, options: { maxDepth: 2, seed: 0 } },
        ...(id === "gosdt" && {
          optimal: true,
          optimalFor: "training errors + leaf penalty at depth 2",
          gap: 0,
        }),
      })),
    );
  });

  test("on every row gives the library's tree, and no test score", async () => {
    const [result] = (await json("fit", plants, "--learners", "cart", "--test-share", "0")).results;
    expect(result.testScore).toBeNull();
    expect(result.tree).toEqual(await fitTree(await readTable(csv), { learner: "cart" }));
    expect(result.tree).toEqual(loadTree(readFileSync(tree)));
  });

  test("scores on a second file by name and label, counting a new class as wrong", async () => {
    const other = file(
      "other.csv",
      "kind,soil,height\ntall,peat,50\ngiant,clay,99\n,clay,1\ntall,clay,55\ntall,,40\n",
    );
    const report = await json("fit", plants, "--learners", "cart", "--test", other);
    expect(report).toMatchObject({ trainRows: 60, testRows: 4, results: [{ testScore: 0.75 }] });
  });

  test("makes flags from the learners' options, and leaves other defaults alone", async () => {
    const flags = "--learners cart,c45 --min-leaf 7 --no-raising --lambda 0.1 --exclude soil".split(" ");
    const { results, warnings } = await json("fit", plants, ...flags);
    expect(results).toMatchObject([
      { tree: { options: { minLeaf: 7, prune: false }, columns: [{ name: "height" }] } },
      { tree: { options: { raising: false, confidence: 0.25 } } },
    ]);
    expect(warnings).toContainEqual(expect.stringContaining("--lambda had no effect"));
  });

  test("runs MetaTree on another model, and names it in the tree", async () => {
    const model = fileURLToPath(
      new URL("../learners/metatree/paper/fixtures/random-weights.onnx", import.meta.url),
    );
    const [{ tree }] = (await json("fit", plants, "--learners", "metatree", "--model", model)).results;
    expect(tree.report.model).toBe("random-weights.onnx");
    expect(tree.nodes[0].split).toBeDefined();
  });

  test("takes a goal and limits for every learner, and reports by that goal", async () => {
    const flags = [
      "--learners",
      "cart,c45",
      "--cost",
      "tall=3",
      "--cost",
      "short=0.5",
      "--positive",
      "short",
      "--max-leaves",
      "3",
      "--min-leaf",
      "8",
    ];
    const { metric, results, warnings } = await json("fit", plants, ...flags);
    expect([metric, warnings.filter((warning) => warning.includes("no effect"))]).toEqual(["cost", []]);
    for (const { tree, recall } of results) {
      expect(tree).toMatchObject({
        costs: [0.5, 3],
        positive: "short",
        options: { maxDepth: "none", maxLeaves: 3, minLeaf: 8 },
      });
      expect(recall).toBeGreaterThan(0.8);
    }
  });

  test("holds out whole groups", async () => {
    const report = await json("fit", plants, "--learners", "cart", "--test-groups", "soil");
    expect(report).toMatchObject({ trainRows: 40, testRows: 20 });
  });

  test("exits with 1 only if every learner failed", async () => {
    const regression = ["fit", plants, "--target", "height", "--task", "regression", "--json", "--learners"];
    const [some, all] = [await copse(...regression, "id3,cart"), await copse(...regression, "id3")];
    expect([some.code, all.code]).toEqual([0, 1]);
    expect(JSON.parse(all.out).results).toEqual([
      { learner: "id3", error: expect.stringContaining("regression") },
    ]);
  });

  test("on a number, the learners that only do classes sit out, and none fails", async () => {
    const { code, out, err } = await copse("fit", plants, "--target", "height");
    expect([code, out.match(/^(metatree|cart|tao|id3|gosdt)\b/gm)]).toEqual([0, ["metatree", "cart", "tao"]]);
    expect(out).not.toContain("failed");
    expect(err).toContain("ID3, C4.5 and GOSDT cannot do regression");
  });

  test("saves an ensemble that predict and export take", async () => {
    const out = join(folder, "ensemble");
    const flags = ["--learners", "cart", "--trees", "4", "--column-share", "1", "--out", out];
    expect((await copse("fit", plants, ...flags)).out).toContain("4 trees in all");
    expect(readdirSync(out)).toEqual(["cart.json"]);
    const saved = join(out, "cart.json");
    expect((await copse("predict", saved, plants)).out).toMatch(
      /^prediction,p\(short\),p\(tall\)\nshort,1,0\n/,
    );
    expect((await copse("export", saved, "--format", "sql")).err).toContain("--member N, from 1 to 4");
    expect((await copse("export", saved, "--format", "sql", "--member", "4")).out).toContain("FROM data");
  });
});

describe("with no target or goal", () => {
  const lines = rows.map(([height], row) => [height > 54 ? "yes" : "no", height, (row % 4) + 1]);
  const claims = file("claims.csv", `fraud,height,exposure\n${lines.join("\n")}`);

  test("fit starts on the likeliest column, balanced if a class is rare, and says how to choose", async () => {
    const { target, metric, warnings } = await json("fit", claims, "--learners", "cart");
    expect([target, metric]).toEqual(["fraud", "balancedAccuracy"]);
    expect(warnings.join()).toMatch(/guessed to be "fraud".*use --goal accuracy/);
    expect((await json("fit", claims, "--learners", "cart", "--goal", "accuracy")).metric).toBe("accuracy");
    expect((await json("inspect", claims)).target).toBe("fraud");
  });

  test("the file's name counts", async () => {
    expect((await json("fit", file("soil.csv", csv), "--learners", "cart")).target).toBe("soil");
  });
});

describe("--weight", () => {
  const weighted = file(
    "weighted.csv",
    `height,soil,kind,w\n${rows.map((row, at) => [...row, 1 + (at % 3)]).join("\n")}`,
  );
  const flags = [weighted, "--learners", "cart", "--weight", "W"];

  test("is neither the target nor a feature, is named in the output, and is not needed to predict", async () => {
    const out = join(folder, "weighted");
    expect((await copse("fit", ...flags, "--out", out)).out).toContain('Rows are weighted by "w".');
    const { target, weight, results } = await json("fit", ...flags);
    expect([target, weight, results[0].tree.columns.map(({ name }) => name)]).toEqual([
      "kind",
      "w",
      ["height", "soil"],
    ]);
    expect((await json("compare", ...flags)).weight).toBe("w");
    expect(await copse("predict", join(out, "cart.json"), plants)).toMatchObject({ code: 0, err: "" });
    expect((await copse("report", ...flags)).out).toContain("--weight w");
    const unweighted = await copse("report", plants, "--learners", "cart", "--about", join(out, "cart.json"));
    expect(unweighted.err).toContain("Add --weight");
  });

  test("weighs a test file by its own column, and warns if it has none", async () => {
    const scoreOn = (text: string) => json("fit", ...flags, "--test", file("second.csv", text));
    const own = await scoreOn("kind,soil,height,w\nshort,clay,50,1\ntall,clay,55,3\n");
    const none = await scoreOn("kind,soil,height\nshort,clay,50\ntall,clay,55\n");
    expect([own.results[0].testScore, none.results[0].testScore]).toEqual([0.75, 0.5]);
    expect(none.warnings.join()).toContain('no column "w"');
  });
});

describe("compare", () => {
  test("prints a leaderboard and the verdict, with progress on standard error", async () => {
    const { code, out, err } = await copse("compare", plants, "--learners", "cart,id3");
    expect(code).toBe(0);
    expect(out).toMatch(
      /^learner +accuracy +95% interval.*\nid3 +\d.*leader +really ahead\ncart .*\nbaseline +50\.0%/,
    );
    expect(out).toContain("\nUse ID3 or CART: they score the same.\n");
    expect(err).toContain("Testing by up to 5 × 5-fold cross-validation on 60 rows.");
    expect(out).toContain(" in 2 × 5-fold cross-validation on 60 rows");
  });

  test("takes the flags of fit: a test file, ensembles and a folder", async () => {
    const out = join(folder, "compared");
    const test = file("wrong.csv", "kind,soil,height\nshort,clay,50\ntall,clay,55\n");
    const flags = ["--learners", "cart", "--test", test, "--trees", "3", "--column-share", "1", "--out", out];
    const {
      standings: [{ tree, testScore }],
      verdict,
    } = await json("compare", plants, ...flags);
    expect([tree.trees.length, testScore, verdict.pick]).toEqual([3, 0.5, "cart"]);
    expect(JSON.parse(readFileSync(join(out, "cart.json"), "utf8"))).toEqual(tree);
  });

  test("exits with 1 if no learner gives a tree", async () => {
    expect(await copse("compare", plants, "--target", "height", "--learners", "id3")).toEqual({
      code: 1,
      out: "",
      err: expect.stringContaining("ID3 does not do regression"),
    });
  });
});

describe("predict", () => {
  test("prints the library's prediction for each row", async () => {
    const lines = (await copse("predict", tree, plants)).out.trimEnd().split("\n");
    const labels = predict(loadTree(readFileSync(tree)), await readTable(csv));
    expect(lines.map((line) => line.split(",")[0])).toEqual(["prediction", ...labels]);
  });

  test("needs no labels, keeps columns, and counts missing values on standard error", async () => {
    const { out, err } = await copse(
      "predict",
      tree,
      file("new.csv", "id,height\na,50\nb,\n"),
      "--keep",
      "id",
    );
    expect(out).toMatch(/^prediction,p\(short\),p\(tall\),id\ntall,0,1,a\n\w+,\d,\d,b\n$/);
    expect(err).toContain('"height" is missing in 1 row');
  });
});

test.each(Object.entries({ svg: "<svg", rules: "If height", js: "export function", python: "def predict" }))(
  "export prints %s",
  async (format, text) => {
    expect(await copse("export", tree, "--format", format)).toEqual({
      code: 0,
      out: expect.stringContaining(text),
      err: "",
    });
  },
);

test.each([
  [["fit", join(folder, "absent.csv")], "no such file"],
  [["fit", folder], "is a folder"],
  [["fit", file("empty.csv", "")], "empty"],
  [["fit", plants, "--target", "knid"], "knid"],
  [["inspect", plants, "--target", "knid"], "knid"],
  [["fit", plants, "--learners", "cart,forest"], '"forest"'],
  [["fit", plants, "--depth", "-1"], "--depth"],
  [["fit", plants, "--dept", "3"], "Did you mean --depth"],
  [["fit", plants, "--balanced"], "nearest is --cost balanced"],
  [["fit", plants, "--set", "cart.balanced=true"], "nearest is --cost balanced"],
  [["fit", plants, "--max-depth", "3"], "nearest is --depth"],
  [["fit", plants, "--goal", "accuracy", "--cost", "balanced"], "one or the other"],
  [["fit", plants, "--weight", "mass"], 'no column named "mass"'],
  [["fit", plants, "--seed", "1.5"], "seed"],
  [["fit", plants, "--lambda", "-1"], "lambda"],
  [["fit", plants, "--cost", "giant=5"], 'no class "giant"'],
  [["fit", plants, "--cost", "tall=lots"], '"tall" must be a positive number, not "lots"'],
  [["fit", plants, "--cost", "tall"], 'cost of "tall"'],
  [["compare", plants, "--min-leaf", "50"], "50 rows in every leaf"],
  [["fit", plants, "--test-share", "1"], "test share"],
  [["fit", plants, "--trees", "101"], "from 1 to 100"],
  [["fit", plants, "--row-share", "0.5"], "--trees"],
  [["fit", plants, "--type", "height"], "COLUMN=TYPE"],
  [["fit", plants, "--out", plants], "a file has that name"],
  [["fit", plants, "--model", plants], "plants.csv"],
  [["predict", plants, plants], "not a Copse tree"],
  [["predict", tree, file("no-height.csv", "soil,kind\nclay,tall\n")], '"height"'],
  [["export", tree], "--format"],
  [["export", tree, "--format", "java"], "svg, rules, sql"],
  [["prune"], "unknown command"],
])("bad input %# exits with 2 and one message", async (args, message) => {
  const { code, out, err } = await copse(...args);
  expect({ code, out, lines: err.trimEnd().split("\n") }).toEqual({
    code: 2,
    out: "",
    lines: [expect.stringContaining(message)],
  });
});

test("a file past the limit is refused by its size alone", async () => {
  const huge = file("huge.csv", csv);
  truncateSync(huge, 2 ** 32 + csv.length);
  expect(await copse("inspect", huge)).toMatchObject({ code: 2, err: expect.stringContaining("512 MB") });
});

test("help lists every learner", async () => {
  const { code, out } = await copse("fit", "--help");
  expect(code).toBe(0);
  for (const { description } of LEARNERS) expect(out).toContain(description);
});
