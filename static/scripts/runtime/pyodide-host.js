// The build puts these two in place of the globals, inside Pyodide's loader only.

/** Filled in before the start: `wasm` (a promised response), `stdlib` (promised bytes) and `fail`. */
export const host = {};

/** The loader asks for its files by fixed names. Ours carry hashes. */
export const fetch = async (url) => (String(url).endsWith(".wasm") ? host.wasm : new Response(await host.stdlib));

/** The loader would swallow a failure here and never finish. */
async function instantiate(promised, imports) {
  try {
    const response = await promised;
    // Streaming needs this type, which a plain file server may not know.
    return response.headers.get("Content-Type") === "application/wasm"
      ? await globalThis.WebAssembly.instantiateStreaming(response, imports)
      : await WebAssembly.instantiate(await response.arrayBuffer(), imports);
  } catch (error) {
    host.fail(Object.assign(error, { reason: "file" }));
    throw error;
  }
}
export { instantiate as "WebAssembly.instantiateStreaming" };
