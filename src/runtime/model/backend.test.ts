import { expect, onTestFinished, test, vi } from "vitest";
import { chooseBackend, findAdapter } from "./backend.ts";

const WEBKIT = "AppleWebKit/605.1.15 (KHTML, like Gecko)";
const BLINK = "AppleWebKit/537.36 (KHTML, like Gecko) Chrome/150.0.0.0";
const CHROME = `Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) ${BLINK} Safari/537.36`;
const capable = { userAgent: CHROME, adapter: { name: "GPU", software: false }, hasJspi: true };

test.each([
  ["Chrome", "webgpu", CHROME],
  ["Edge", "webgpu", `Mozilla/5.0 (Windows NT 10.0; Win64; x64) ${BLINK} Safari/537.36 Edg/150.0.0.0`],
  ["Chrome on Android", "webgpu", `Mozilla/5.0 (Linux; Android 10; K) ${BLINK} Mobile Safari/537.36`],
  ["Chrome on iOS", "wasm", `Mozilla/5.0 (iPhone) ${WEBKIT} CriOS/150.0.0.0 Mobile/15E148 Safari/604.1`],
  ["Safari", "wasm", `Mozilla/5.0 (Macintosh) ${WEBKIT} Version/26.0 Safari/605.1.15`],
  ["Firefox", "wasm", "Mozilla/5.0 (Windows NT 10.0; rv:153.0) Gecko/20100101 Firefox/153.0"],
])("with a GPU, %s gets %s, and WebGPU on request", (_, backend, userAgent) => {
  expect(chooseBackend({ ...capable, userAgent })).toBe(backend);
  expect(chooseBackend({ ...capable, userAgent }, "webgpu")).toBe("webgpu");
});

test("a software adapter is used only on request", () => {
  const browser = { ...capable, adapter: { name: "SwiftShader", software: true } };
  expect(chooseBackend(browser)).toBe("wasm");
  expect(chooseBackend(browser, "webgpu")).toBe("webgpu");
});

test("an adapter that says nothing of itself, as in Chrome 123 to 126, leaves the model on WebAssembly", async () => {
  vi.stubGlobal("navigator", { gpu: { requestAdapter: async () => ({}) } });
  onTestFinished(() => vi.unstubAllGlobals());
  expect(chooseBackend({ ...capable, adapter: await findAdapter() })).toBe("wasm");
});

test.each([
  ["no adapter", { adapter: undefined }],
  ["JSPI", { hasJspi: false }],
])("where WebGPU cannot run, asking for it is an error that says: %s", (reason, lack) => {
  expect(chooseBackend({ ...capable, ...lack })).toBe("wasm");
  expect(() => chooseBackend({ ...capable, ...lack }, "webgpu")).toThrow(reason);
});
