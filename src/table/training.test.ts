import { describe, expect, test } from "vitest";
import { featuresFor } from "./conform.ts";
import { leftOutByDefault } from "./infer/left-out.ts";
import { guessTarget } from "./infer/target.ts";
import { readTable } from "./readers/read.ts";
import { targetFor } from "./target-for.ts";
import { gridOf } from "./test-tables.ts";
import { toDataset } from "./training.ts";

/** A table from a function of the row number for each column. */
function tableOf(columns, rows = 60, options = {}) {
  const body = Array.from({ length: rows }, (_, row) => Object.values(columns).map((cell) => cell(row)));
  return readTable([Object.keys(columns), ...body].map((row) => row.join("\t")).join("\n"), options);
}
const noise = (row) => ((row * 37) % 11) + 0.5;
const half = (row) => (row < 30 ? "no" : "yes");
const namesOf = ({ data }) => data.features.map(({ schema }) => schema.name);

describe("left out by default", () => {
  test.each([
    ["row_id", (row) => row + 1],
    ["PassengerId", (row) => 1000 + ((row * 7) % 60) * 3],
    ["Unnamed: 0", (row) => row],
    ["X", (row) => row + 1],
    ["applicant", (row) => 501 + row],
    ["ticket", (row) => `T-${row}`],
    ["nothing", () => ""],
  ])("%s is, until it is included", async (name, cell) => {
    const table = await tableOf({ [name]: cell, noise, kind: half });
    const training = toDataset(table);
    expect(namesOf(training)).toEqual(["noise"]);
    expect(training.warnings.join()).toContain(`"${name}": left out`);
    expect(namesOf(toDataset(table, { include: [name], exclude: ["noise"] }))).toEqual([name]);
  });

  test.each([
    ["length", (row) => 1.5 + row],
    ["income", (row) => 20_000 + row * row],
    ["year", (row) => 1960 + row],
    ["x1", (row) => row],
    ["store_id", (row) => row % 5],
    ["acid", (row) => (row * 7) % 60],
    ["day", (row) => new Date(row * 86_400_000).toISOString()],
  ])("%s is not", async (name, cell) => {
    expect(leftOutByDefault(await tableOf({ [name]: cell, noise, kind: half }))).toEqual(new Map());
  });
});

describe("the target", () => {
  test.each([
    [{ a: noise, b: half }, "b"],
    [{ a: noise, b: half, comment: (row) => `note ${row}` }, "b"],
    [{ class: half, a: noise, b: noise }, "class"],
    [{ class: (row) => 1 + (row % 3), a: noise, lived: half }, "lived"],
    [{ target: noise, a: half }, "target"],
  ])("is guessed (%#)", async (columns, name) => expect(guessTarget(await tableOf(columns))).toBe(name));

  test.each([
    ["y", (row) => row % 2, "classification"],
    ["quality", (row) => 3 + (row % 6), "classification"],
    ["y", (row) => 1 + (row % 26), "classification"],
    ["class", (row) => row % 50, "classification"],
    ["age", (row) => 18 + (row % 26), "regression"],
    ["price", (row) => row * 10, "regression"],
    ["y", noise, "regression"],
  ])("%s (%#) is for its task", async (name, cell, task) => {
    expect(toDataset(await tableOf({ noise, [name]: cell }, 300)).data.target.task).toBe(task);
  });

  test("numbers are classes in numeric order, and rows without one sit out", async () => {
    const { data, tableRows, warnings } = toDataset(await readTable("a,y\n1,10\n2,\n3,-1\n4,2.0\n"), {
      task: "classification",
    });
    expect([data.target.classes, [...data.target.labels], [...tableRows]]).toEqual([
      ["-1", "2", "10"],
      [2, 0, 1],
      [0, 2, 3],
    ]);
    expect([...data.features[0].values]).toEqual([1, 3, 4]);
    expect(warnings).toEqual(['Left out 1 row with no label in "y".']);
  });

  test.each([
    ["a,y", {}, "no rows"],
    ["a,y\n1,u", {}, "one row"],
    ["a,y\n1,u\n2,u", { target: "y" }, "same class"],
    ["a,y\n1,\n2,", { target: "y" }, "0 rows"],
    ["y\nu\nv", {}, "one column"],
    ["a,y\n1,u\n2,v", { target: "z" }, 'no column named "z"'],
    ["a,y\n1,u\n2,v", { exclude: ["b"] }, 'no column named "b"'],
    ["a,y\n1,u\n2,v", { exclude: ["a"] }, "No column is left"],
    ["a,y\n1,u\n2,v", { task: "regression" }, "needs numbers"],
  ])("%j with %j is refused", async (text, options, cause) => {
    const table = await readTable(text);
    expect(() => toDataset(table, options)).toThrow(cause);
  });

  test.each([(row) => row, (row) => `c${row}`])("may have 1,000 classes and no more", async (y) => {
    const options = { target: "y", task: "classification" };
    expect(toDataset(await tableOf({ noise, y }, 1000), options).data.target.classes).toHaveLength(1000);
    const table = await tableOf({ noise, y }, 1001);
    expect(() => toDataset(table, options)).toThrow("1,000 classes");
  });
});

describe("new data", () => {
  async function trained() {
    const text = "zip;day;price;land;kind\n01234;25/03/2024;1,5;NA;Tall\n12345;01/02/2024;2,5;FR;Short\n";
    const { features, target } = toDataset(await readTable(text)).data;
    return {
      task: target.task,
      classes: target.classes,
      target: target.schema,
      columns: features.map(({ schema }) => schema),
    };
  }
  const NEW = "LAND,price,extra,day,zip,kind\nNA,1.234,x,03/04/2024,12345,tall\n";

  test("is read with the tree's names, types, conventions and labels", async () => {
    expect(gridOf(await readTable(NEW, { like: await trained() }))).toEqual([
      ["land", "price", "extra", "day", "zip", "kind"],
      ["NA", "1234", "x", "2024-04-03", "12345", "Tall"],
    ]);
  });

  test("read without the tree is converted where nothing is lost", async () => {
    const { columns } = await trained();
    const [zip] = featuresFor(await readTable("zip,n\n99,1\n12345,2\n,3\n"), [columns[0]]);
    expect([zip.schema.levels, [...zip.values]]).toEqual([
      ["01234", "12345", "99"],
      [2, 1, Number.NaN],
    ]);
    const [amount] = featuresFor(await readTable("amount,n\n007,1\n12,2\n"), [
      { name: "amount", type: "number" },
    ]);
    expect([...amount.values]).toEqual([7, 12]);
  });

  test.each(["day", "price", "land"])(
    "read without the tree is refused where %s may be misread",
    async (name) => {
      const schemas = (await trained()).columns.filter((schema) => schema.name === name);
      const table = await readTable(NEW);
      expect(() => featuresFor(table, schemas)).toThrow("like: tree");
    },
  );

  test("must have the tree's columns", async () => {
    const [table, { columns }] = [await readTable("zip,land\n1,FR"), await trained()];
    expect(() => featuresFor(table, columns)).toThrow('"day" and "price"');
  });

  test("is scored on the tree's classes, with new ones after them", async () => {
    const like = await trained();
    const { target, tableRows } = targetFor(
      await readTable("zip,kind\n1,TALL\n2,\n3,Huge\n", { like }),
      like,
    );
    expect([target.classes, [...target.labels], [...tableRows]]).toEqual([
      ["Short", "Tall", "Huge"],
      [1, 2],
      [0, 2],
    ]);
  });
});

describe("row weights", () => {
  const third = (row) => ["a", "b", "c"][row % 3];
  const weighted = (w, kind = third, options = {}) => tableOf({ noise, kind, w }, 60, options);

  test("go to the target, and their column is neither a feature nor the guessed target", async () => {
    const training = toDataset(await weighted((row) => noise(row + 1)), { weight: "W", include: ["w"] });
    expect(training.data.target).toMatchObject({ schema: { name: "kind" }, weightColumn: "w" });
    expect([...training.data.target.weights.slice(0, 2)]).toEqual([noise(1), noise(2)]);
    expect(namesOf(training)).toEqual(["noise"]);
    expect(training.warnings.join()).toContain('"w": holds the weights');
  });

  test.each([
    ["-2", "negative (-2)"],
    ["", "missing"],
    ["inf", "infinite"],
    ["heavy", 'not a number ("heavy")'],
    ["N/A", 'not a number ("N/A")'],
  ])("the weight %j is refused by its row", async (cell, fault) => {
    for (const type of ["number", "category"]) {
      const table = await weighted((row) => (row === 16 ? cell : noise(row)), third, { types: { w: type } });
      expect(table.columns[2].type).toBe(type);
      expect(() => toDataset(table, { weight: "w" })).toThrow(`The weight of row 17, in "w", is ${fault}.`);
    }
  });

  test.each([
    [() => 0, 'Every weight in "w" is 0'],
    [(row) => `${row + 1}e99`, "too large"],
    [(row) => `${row + 1}e-200`, "too small"],
    [(row) => `2020-01-${10 + (row % 9)}`, 'row 1, in "w", is not a number ("2020-01-10")'],
    [(row) => Number(row % 3 === 0), "Every row with a weight above 0 has the same class"],
  ])("a column that cannot weigh the rows is refused (%#)", async (w, message) => {
    const table = await weighted(w, third);
    expect(() => toDataset(table, { weight: "w", target: "kind" })).toThrow(message);
  });

  test("the weight cannot be the target", async () => {
    const table = await weighted(noise);
    expect(() => toDataset(table, { weight: "w", target: "w" })).toThrow("both the target and the weight");
  });

  test.each([
    [third, ["a", "c"]],
    [(row) => row % 3, ["0", "2"]],
  ])("0 drops the row, and a class that has no other (%#)", async (kind, classes) => {
    const table = await weighted((row) => (row % 3 === 1 ? 0 : 2.5), kind);
    const { data, tableRows, warnings } = toDataset(table, { weight: "w" });
    expect(data.target.classes).toEqual(classes);
    expect([...tableRows.slice(0, 4)]).toEqual([0, 2, 3, 5]);
    expect([...data.target.labels.slice(0, 4)]).toEqual([0, 1, 0, 1]);
    expect(warnings).toEqual(['Left out 20 rows with a weight of 0 in "w".']);
  });

  test("a row without a label needs no weight", async () => {
    const unlessFirst = (cell) => (row) => (row === 0 ? "" : cell(row));
    const table = await weighted(unlessFirst(noise), unlessFirst(third));
    expect(toDataset(table, { weight: "w" }).data.target.weights).toHaveLength(59);
  });

  test("another file is scored by its own weights, or says that it has none", async () => {
    const { target } = toDataset(await weighted(noise), { weight: "w" }).data;
    const tree = { task: target.task, target: target.schema, classes: target.classes, weight: "w" };
    expect([...targetFor(await weighted((row) => row), tree).target.weights.slice(0, 2)]).toEqual([1, 2]);
    const bare = targetFor(await tableOf({ noise, kind: third }), tree);
    expect({ ...target, ...bare.target }.weights).toBeUndefined();
    expect(bare.warnings).toEqual(['There is no column "w", so these rows all weigh the same.']);
  });
});
