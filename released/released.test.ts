import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { copse } from "../src/cli/test-cli.ts";
import * as library from "../src/index.ts";

const FIXTURES = fileURLToPath(new URL("fixtures", import.meta.url));

describe.each(readdirSync(FIXTURES))("what was made with %s", (release) => {
  const path = (name) => join(FIXTURES, release, name);
  const { exports, learners, flags, predictions, fits } = JSON.parse(
    readFileSync(path("program.json"), "utf8"),
  );

  test("the library has every name, learner and default that it had", () => {
    expect(Object.keys(library)).toEqual(expect.arrayContaining(exports));
    for (const { id, tasks, onByDefault, options } of learners) {
      const kept = options.map(({ label, description, ...spec }) => expect.objectContaining(spec));
      expect(library.LEARNERS.find((learner) => learner.id === id)).toMatchObject({
        onByDefault,
        tasks: expect.arrayContaining(tasks),
        options: expect.arrayContaining(kept),
      });
    }
  });

  test.each(Object.keys(flags))("copse %s has every flag that it had", async (command) => {
    const { out } = await copse("help", command);
    expect(out.match(/--[\w-]+/g)).toEqual(expect.arrayContaining(flags[command]));
  });

  test.each(Object.keys(fits))("copse fit %s gives the same report", async (given) => {
    const args = given.split(" ").map((word) => (word.endsWith(".onnx") ? path(word) : word));
    const { out } = await copse("fit", path("plants.csv"), ...args, "--json");
    // Times, wording, the steps that a search takes and a cut's place in its empty stretch are no promise.
    const loose = {
      threshold: expect.any(Number),
      rounded: undefined,
      ms: expect.any(Number),
      work: expect.any(Number),
      history: expect.any(Array),
      error: expect.any(String),
      searched: expect.any(String),
      warnings: expect.any(Array),
    };
    const expected = JSON.parse(JSON.stringify(fits[given]), (key, value) =>
      Object.hasOwn(loose, key) ? loose[key] : value,
    );
    expect(JSON.parse(out)).toMatchObject(expected);
  });

  test.each(Object.keys(predictions))("%s opens whole, and predicts the same", async (file) => {
    const text = readFileSync(path(file), "utf8");
    const load = file.startsWith("ensemble") ? library.loadEnsemble : library.loadTree;
    expect(JSON.parse(library.saveTree(load(text)))).toMatchObject(JSON.parse(text));
    expect((await copse("predict", path(file), path("plants.csv"))).out).toBe(predictions[file]);
  });
});
