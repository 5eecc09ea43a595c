import { Command } from "commander";
import { describe, expect, test } from "vitest";
import { packProject, unpackProject } from "../../app/saved/project-file.ts";
import { readLink, writeLink } from "../../app/store/link.ts";
import { addFitFlags, requestOf } from "../../cli/fit-flags.ts";
import { CopseDemo } from "../../embed/demo-element.ts";
import { attributesFor, settingsIn } from "../../workspace/attributes.ts";
import { SETTINGS } from "./settings.ts";
import { AS_FLAG, AS_OPTION, hintFor, readSettings, takes, withDefaults, writeSettings } from "./spelling.ts";

/** Each setting is tried with those of these that it takes, and with its choices. */
const VALUES = [
  ...[3, 0.25, -7, true, "auto", "balanced", "12", "Body mass (g), 体重 & #=%"],
  ...[
    ["cart", "tao-oblique"],
    { "late, a=b": 5, ok: 0.5 },
    { "a=`b`, c": 'min(x, y) > 2 or z in ("p, q", \'r=")\')', constructor: "x / y" },
    { "Body mass (g)": "up", age: "down" },
    { gosdt: { lambda: 1e-7 }, cart: { prune: true } },
  ],
];

describe.each(SETTINGS)("$option", (setting) => {
  const values = [...VALUES, ...(setting.schema.options ?? [])].filter(
    // Costs take any object, and only their forms tell them from formulas and the learners' options.
    (value) =>
      takes(setting, value) &&
      !(setting.option === "costs" && Object.values(value).some((cost) => cost.length > 1)) &&
      !setting.form.write(value).join().includes("[object"),
  );
  const cases = values.map((value) =>
    readSettings((each) => (each === setting ? value : undefined), AS_OPTION),
  );

  test("has values to try, and refuses others by name", () => {
    expect(values.length).toBeGreaterThan(0);
    const read = () => readSettings((each) => (each === setting ? null : undefined), AS_OPTION);
    expect(read).toThrow(`${setting.option} must be ${setting.accepts}`);
  });

  test.each(cases)("%j survives a link, where no server sees a name", (settings) => {
    const url = writeLink(new URL("https://example.org"), { settings: withDefaults(settings) });
    expect(readLink(url, expect.unreachable).settings).toEqual(settings);
    if (setting.namesColumns) expect(url.search).toBe("");
  });

  test.each(cases)("%j survives the element's attributes", (settings) => {
    const attributes = attributesFor(withDefaults(settings));
    expect(CopseDemo.observedAttributes).toEqual(expect.arrayContaining([...attributes.keys()]));
    expect(settingsIn(attributes)).toEqual(settings);
  });

  test.each(cases)("%j survives a project file", async (settings) => {
    const project = { sample: "xor", settings, trees: [] };
    expect(await unpackProject(await packProject(project))).toEqual(project);
  });

  test.each(setting.help ? cases : [])("%j survives the command's flags", (settings) => {
    const [{ texts }] = writeSettings(settings, {});
    const flags = texts.map((text) => `--${setting.flag}${setting.form.placeholder ? `=${text}` : ""}`);
    const command = addFitFlags(new Command().exitOverride(), false).parse(["a.csv", ...flags], {
      from: "user",
    });
    const request = requestOf(command.opts());
    expect(readSettings(({ option }) => request[option], AS_FLAG)).toEqual(settings);
  });
});

test.each([
  ["balanced", AS_FLAG, " The nearest is --cost balanced."],
  ["balanced", AS_OPTION, ' The nearest is costs: "balanced".'],
  ["depth", AS_OPTION, " The nearest is maxDepth."],
  ["time", AS_FLAG, " The nearest is --test-latest."],
  ["weight", AS_FLAG, ""],
  ["depht", AS_OPTION, ""],
])("the unknown option %s gets a hint, if a setting is near", (name, spell, hint) => {
  expect(hintFor(name, spell)).toBe(hint);
});
