// Starts PyScript, once for a page however many tools it has.
// The build defines FILES (each file's hashed name and size) and CONFIG (pyscript.toml).
import { address, download, downloadBytes, gunzipped, StartFailure } from "./downloads.js";
import { patch } from "./patch.js";

const AT_START = ["python", "stdlib", "app"];
const EMPTY_MODULE = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0);

/** Resolves to Python's {mountPage, mountWidget}, with `bundles` loaded. `onProgress` gets a share from 0 to 1. */
export function startPython(onProgress, bundles) {
  return new Promise((resolve, reject) => run(onProgress, bundles, resolve, reject).catch(reject));
}

async function run(onProgress, bundles, resolve, reject) {
  checkWebAssembly();
  const total = AT_START.reduce((sum, name) => sum + FILES[name].size, 0);
  let arrived = 0;
  // Running what has arrived takes the last fifth.
  const count = (bytes) => onProgress((0.8 * (arrived += bytes)) / total);
  const [wasm, ...archives] = AT_START.map((name) => download(name, count, reject));
  // A broken archive never arrives: the failure is ours to report, not Pyodide's.
  const giveUp = () => new Promise(() => reject(new StartFailure("file")));
  const [stdlib, app] = archives.map((response) => gunzipped(response).catch(giveUp));
  const arriving = Promise.all(bundles.map(async (name) => [name, await downloadBytes(name).catch(giveUp)]));

  const starting = load("pyodide").then((pyodide) => {
    Object.assign(pyodide.host, { wasm, stdlib, fail: reject });
    pyodide.loadPyodide({ indexURL: new URL(".", address("pyodide")).href });
  });
  await Promise.all([starting, checkStorage()]);
  // PyScript downloads its plugins unless both of its configurations turn them off.
  const config = JSON.stringify({ ...CONFIG, interpreter: address("pyodide") });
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

function load(name) {
  return import(address(name)).catch(() => Promise.reject(new StartFailure("file")));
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
