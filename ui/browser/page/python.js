// Starts Python in a worker, with the project's code and the libraries that it needs.

import { bindNetworks } from "./networks.js";
import { bindOpenCV } from "./opencv.js";
import { importScript, loadPart, sizeOfPart } from "./parts.js";
import { bindPixels } from "./pixels.js";

const FIRST_PARTS = ["python", "libraries", "project"];

function writeFiles(python, files) {
  const folders = new Set();
  for (const [path, bytes] of files) {
    if (path.startsWith("/")) {
      const folder = path.slice(0, path.lastIndexOf("/"));
      if (!folders.has(folder)) python.FS.mkdirTree(folder);
      folders.add(folder);
      python.FS.writeFile(path, bytes, { canOwn: true });
    }
  }
}

async function startPyodide(files, env) {
  const { loadPyodide } = await importScript(files.get("pyodide.mjs"));
  const { default: createPyodideModule } = await importScript(files.get("pyodide.asm.mjs"));
  // Pyodide takes its two large files by no other way than `fetch`.
  const { fetch } = self;
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (url) => new Response(files.get(`${url}`.split("/").pop()), { headers });
  const lockFileContents = new TextDecoder().decode(files.get("pyodide-lock.json"));
  const indexURL = new URL(".", import.meta.url).href;
  try {
    return await loadPyodide({ indexURL, createPyodideModule, lockFileContents, env });
  } finally {
    self.fetch = fetch;
    files.clear();
  }
}

/**
 * Returns Python's file system, and functions that import a module and load OpenCV and the networks.
 * `downloaded` is told what share of the first parts has arrived.
 */
export async function startPython(downloaded = () => {}) {
  const total = FIRST_PARTS.reduce((sum, name) => sum + sizeOfPart(name), 0);
  let received = 0;
  const count = (bytes) => {
    received += bytes;
    downloaded(received / total);
  };
  const env = { LANG: navigator.language.replaceAll("-", "_"), PYTHONPATH: "/app" };
  const [python, libraries, project] = await Promise.all(
    FIRST_PARTS.map(async (name) => {
      const files = await loadPart(name, count);
      return name === "python" ? startPyodide(files, env) : files;
    }),
  );
  writeFiles(python, libraries);
  writeFiles(python, project);
  python.runPython("import importlib; importlib.invalidate_caches()");
  const heap = () => python._module.HEAPU8; // a new array each time that the memory has grown
  const bridge = await bindPixels(libraries, heap);
  python.registerJsModule("browser_js", bridge);

  const once = (load) => {
    let loading = null;
    return () => {
      loading ??= load().catch((error) => {
        loading = null; // the network may be back by the next time
        throw error;
      });
      return loading;
    };
  };
  const needOpenCV = once(async () => {
    Object.assign(bridge, await bindOpenCV(await loadPart("opencv"), heap));
  });
  const needNetworks = once(async () => {
    const [runtime, networks] = await Promise.all(["onnxruntime", "networks"].map((n) => loadPart(n)));
    writeFiles(python, networks);
    Object.assign(bridge, await bindNetworks(runtime, heap));
  });
  // What importing makes is never garbage, and looking through it would slow the start and every move.
  const importModule = (name) =>
    python.runPython(`import gc; gc.disable(); import ${name}; gc.freeze(); gc.enable(); ${name}`);
  return { FS: python.FS, importModule, needOpenCV, needNetworks };
}

/** Returns a copy of Python's bytes, and lets go of them. It is made in the `spare` ArrayBuffer if it fits. */
export function takeBytes(proxy, spare) {
  const buffer = proxy.getBuffer();
  const { length } = buffer.data;
  const bytes = spare?.byteLength >= length ? new Uint8Array(spare, 0, length) : new Uint8Array(length);
  bytes.set(buffer.data);
  buffer.release();
  proxy.destroy();
  return bytes;
}
