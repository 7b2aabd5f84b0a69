// Starts PyScript, once for a page however many tools it has.
// The build defines FILES (each file's hashed name and size) and CONFIG (pyscript.toml).
import { address, download, downloadBytes, gunzipped, patiently, StartFailure } from "./downloads.js";
import { patch } from "./patch.js";

export { steadying } from "./steady.js";

const AT_START = ["python", "stdlib", "app"];
const EMPTY_MODULE = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0);

/**
 * Resolves to Python's {mountPage, mountWidget}, with `bundles` loaded. `onProgress` gets a share from 0 to 1.
 * With `onFailure`, a file that fails is tried again once the promise that it returns is fulfilled.
 */
export function startPython(onProgress, bundles, onFailure) {
  return new Promise((resolve, reject) => {
    // A broken file never arrives: the failure is ours to report, not Pyodide's.
    const giveUp = (failure) => new Promise(() => reject(failure));
    const insist = (work) => patiently(work, onFailure ?? giveUp);
    run(onProgress, bundles, insist, resolve, reject).catch(reject);
  });
}

async function run(onProgress, bundles, insist, resolve, reject) {
  checkWebAssembly();
  const total = AT_START.reduce((sum, name) => sum + FILES[name].size, 0);
  const arrived = {};
  function count(name, bytes) {
    arrived[name] = bytes;
    // Running what has arrived takes the last fifth.
    onProgress((0.8 * Object.values(arrived).reduce((sum, each) => sum + each)) / total);
  }
  const readers = [compiled, gunzipped, gunzipped];
  const [wasm, stdlib, app] = AT_START.map((name, at) => insist(() => download(name, count, readers[at])));
  const arriving = Promise.all(bundles.map(async (name) => [name, await insist(() => downloadBytes(name))]));

  // A browser remembers a module that failed, so each attempt needs its own address.
  const addresses = {};
  const load = (name) => insist((attempt) => import((addresses[name] = address(name) + (attempt ? `?${attempt}` : ""))));
  const starting = load("pyodide").then((pyodide) => {
    Object.assign(pyodide.host, { wasm, stdlib, fail: reject });
    pyodide.loadPyodide({ indexURL: new URL(".", address("pyodide")).href });
  });
  await Promise.all([starting, checkStorage()]);
  // PyScript downloads its plugins unless both of its configurations turn them off.
  const config = JSON.stringify({ ...CONFIG, interpreter: addresses.pyodide });
  for (const name of ["py-config", "mpy-config"]) append(name, { textContent: config, hidden: true });

  const { hooks } = await load("pyscript");
  hooks.worker.onBeforeRunAsync.clear(); // PyScript would pass it to Function(), which our CSP forbids.
  hooks.main.onReady.add(async ({ interpreter }) => {
    onProgress(0.9);
    interpreter.FS.writeFile("/lib/app.zip", await app, { canOwn: true });
    // First, so that PyScript's own modules come from our bytecode too.
    interpreter.runPython("import sys; sys.path.insert(0, '/lib/app.zip')");
    interpreter.registerJsModule("_urlchips", {
      patch,
      first_bundles: await arriving,
      fetch_bundle: downloadBytes,
      ready: (mountPage, mountWidget) => resolve({ mountPage, mountWidget }),
    });
  });
  const script = append("script", { type: "py", textContent: "import urlchips.page.main" });
  script.addEventListener("py:done", () => {
    script.target.remove();
    reject(new StartFailure("other")); // without effect if Python has called `ready`
  });
}

function append(name, properties) {
  return document.head.appendChild(Object.assign(document.createElement(name), properties));
}

/** Streaming needs this type, which a plain file server may not know. */
async function compiled(response) {
  const isTyped = response.headers.get("Content-Type") === "application/wasm";
  return isTyped ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

function checkWebAssembly() {
  try {
    new WebAssembly.Module(EMPTY_MODULE);
  } catch {
    throw new StartFailure("wasm");
  }
}

/** PyScript opens IndexedDB, and waits for ever where it can't. */
function checkStorage() {
  return new Promise((resolve, reject) => {
    Object.assign(indexedDB.open("urlchips"), {
      onsuccess: ({ target }) => resolve(target.result.close()),
      onerror: reject,
    });
  }).catch(() => Promise.reject(new StartFailure("storage")));
}
