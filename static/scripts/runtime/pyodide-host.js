// The build puts these two in place of the globals, inside Pyodide's loader only.

/** Filled in before the start: `wasm` (a promised module), `stdlib` (promised bytes) and `fail`. */
export const host = {};

/** The loader asks for its files by fixed names. Ours carry hashes. */
export const fetch = async (url) => (String(url).endsWith(".wasm") ? new Response() : new Response(await host.stdlib));

/** The loader would swallow a failure here and never finish. */
async function instantiate(_, imports) {
  try {
    const module = await host.wasm;
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  } catch (error) {
    host.fail(error);
    throw error;
  }
}
export { instantiate as "WebAssembly.instantiateStreaming" };
