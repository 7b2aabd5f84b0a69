// The runtime's own files: the only requests that the tool ever makes.

/** `reason` is the end of a `start.` message key. */
export class StartFailure extends Error {
  constructor(reason) {
    super(`urlchips can't start: ${reason}`);
    this.reason = reason;
  }
}

export const address = (name) => new URL(FILES[name].name, import.meta.url).href;

/** The response, unread, so that WebAssembly can be compiled as it streams in. */
export function download(name, onBytes, onFailure) {
  const response = fetch(address(name));
  response
    .then(async (answer) => {
      const reader = answer.clone().body.getReader();
      let size = 0;
      for (let chunk; (chunk = (await reader.read()).value); size += chunk.length) onBytes(chunk.length);
      checkWhole(name, size);
    })
    .catch(() => onFailure(new StartFailure("file")));
  return response;
}

export async function gunzipped(response) {
  const stream = (await response).body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

const underWay = {};

/** Those who ask for a file at the same time share its download. */
export function downloadBytes(name) {
  return (underWay[name] ??= wholeFile(name).finally(() => delete underWay[name]));
}

async function wholeFile(name) {
  const bytes = new Uint8Array(await (await fetch(address(name))).arrayBuffer());
  checkWhole(name, bytes.length);
  return bytes;
}

/** Also catches an error page, whatever its status. */
function checkWhole(name, size) {
  if (size !== FILES[name].size) throw new StartFailure("file");
}
