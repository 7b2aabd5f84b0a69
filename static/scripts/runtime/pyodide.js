// What PyScript imports as its interpreter: Pyodide, started from files that are already on their way.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { loadPyodide as load } from "pyodide/pyodide.mjs";
import { info } from "pyodide/pyodide-lock.json";
import { host } from "./pyodide-host.js";

export { version } from "pyodide/pyodide.mjs";
export { host };

export function loadPyodide(options) {
  const lockFileContents = { info, packages: {} };
  const started = load({ ...options, createPyodideModule, lockFileContents, packageBaseUrl: options.indexURL });
  started.catch(host.fail);
  return started;
}
