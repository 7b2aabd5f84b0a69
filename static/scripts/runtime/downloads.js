// The runtime's own files: the only requests that the tool ever makes.

/** `reason` is the end of a `start.` message key. */
export class StartFailure extends Error {
  constructor(reason) {
    super(`urlchips can't start: ${reason}`);
    this.reason = reason;
  }
}

export const address = (name) => new URL(FILES[name].name, import.meta.url).href;

/** `work` until it succeeds. After each failure, it waits for what `onFailure` returns. */
export async function patiently(work, onFailure) {
  for (let attempt = 0; ; attempt++) {
    try {
      return await work(attempt);
    } catch {
      await onFailure(new StartFailure("file"));
    }
  }
}

/** What `read` makes of the response. It gets that unread, so that WebAssembly can be compiled as it streams in. */
export async function download(name, onBytes, read) {
  const response = await fetch(address(name));
  const reader = response.clone().body.getReader();
  async function count() {
    let size = 0;
    for (let chunk; (chunk = (await reader.read()).value); ) onBytes(name, (size += chunk.length));
    checkWhole(name, size);
  }
  return (await Promise.all([read(response), count()]))[0];
}

export async function gunzipped(response) {
  const stream = response.body.pipeThrough(new DecompressionStream("gzip"));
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
