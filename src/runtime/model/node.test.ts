import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { InputError } from "../../core/input-error.ts";
import { loadModel } from "./node.ts";
import { packagePath } from "./package-path.ts";
import { differenceFromPyTorch } from "./parity.ts";

const path = packagePath("public/models/metatree.onnx");
const bytes = readFileSync(path);
const parity = JSON.parse(readFileSync(packagePath("public/models/metatree.parity.json"), "utf8"));

test("the shipped model's outputs match PyTorch's within 1e-4", async () => {
  expect(await differenceFromPyTorch(await loadModel(), parity)).toBeLessThan(1e-4);
});

test("one wrong output shows as a difference", async () => {
  const outputs = structuredClone(parity.outputs);
  outputs[2][3] += 0.01;
  expect(await differenceFromPyTorch(await loadModel(), { ...parity, outputs })).toBeCloseTo(0.01, 3);
});

test("the shipped model is loaded once", async () => {
  expect(await loadModel()).toBe(await loadModel());
});

test.each([
  ["bytes", bytes, "Custom model"],
  ["a path", path, "metatree.onnx"],
  ["a file URL", pathToFileURL(path), "metatree.onnx"],
])("loads a model from %s", async (_, source, name) => {
  const model = await loadModel(source);
  expect(model.name).toBe(name);
  expect(await differenceFromPyTorch(model, parity)).toBeLessThan(1e-4);
});

test.each([
  ["empty", new Uint8Array()],
  ["text", new TextEncoder().encode("a,b\n1,2\n")],
  ["cut short", bytes.subarray(0, bytes.length >> 1)],
])("a model file that is %s is refused", async (_, corrupt) => {
  const error = await loadModel(corrupt).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain("is not an ONNX model");
});

test("a missing file is named", async () => {
  await expect(loadModel("absent.onnx")).rejects.toThrow('Could not read the model "absent.onnx"');
});

test("a run that fails does not hold up the next", async () => {
  const model = await loadModel();
  const [failed, next] = await Promise.allSettled([model.run({}), differenceFromPyTorch(model, parity)]);
  expect(failed.status).toBe("rejected");
  expect(next.value).toBeLessThan(1e-4);
});
