// What PyScript imports as its interpreter: Pyodide, started from files that are already on their way.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { loadPyodide as load } from "pyodide/pyodide.mjs";
import { info } from "pyodide/pyodide-lock.json";
import { host } from "./pyodide-host.js";

export { version } from "pyodide/pyodide.mjs";
export { host };

let started;

/** Called ahead of PyScript, which would first wait for its storage. It then gets the same interpreter. */
export function loadPyodide({ indexURL }) {
  if (started) return started;
  const lockFileContents = { info, packages: {} };
  started = load({ indexURL, createPyodideModule, lockFileContents, packageBaseUrl: indexURL, stderr: console.error });
  started.catch(host.fail);
  return started;
}
