// Browsers compile a download as it arrives only if the host calls it WebAssembly, and some hosts do not. The build puts
// these in the place of the browser's functions.

const TYPE = "application/wasm";
const { compileStreaming, instantiateStreaming } = globalThis.WebAssembly ?? {};

/** @param {Response | Promise<Response>} source */
async function typed(source) {
  const response = await source;
  if (response.headers.get("content-type") === TYPE) return response;
  return new Response(response.body, { status: response.status, headers: { "content-type": TYPE } });
}

/** @param {Response | Promise<Response>} source */
const compile = (source) => compileStreaming(typed(source));

/** @type {(source: Response | Promise<Response>, imports: WebAssembly.Imports) => Promise<unknown>} */
const instantiate = (source, imports) => instantiateStreaming(typed(source), imports);

export { compile as "WebAssembly.compileStreaming", instantiate as "WebAssembly.instantiateStreaming" };
