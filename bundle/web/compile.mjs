// Compiles Python sources with Pyodide itself, since a .pyc file suits only the Python that made it.
// node compile.mjs FOLDER LEVEL: FOLDER holds Pyodide and sources.zip, and gets compiled.zip. LEVEL is
// the level of optimisation.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { argv } from "node:process";
import { pathToFileURL } from "node:url";

const [folder, level] = argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")).href);
const python = await loadPyodide({ indexURL: folder });
python.FS.writeFile("/sources.zip", readFileSync(join(folder, "sources.zip")));
python.runPython(`
import importlib.util, marshal, zipfile

HEADER = importlib.util.MAGIC_NUMBER + bytes([1]) + bytes(11)  # never checked against a source
with zipfile.ZipFile("/sources.zip") as sources, zipfile.ZipFile("/compiled.zip", "w") as compiled:
    for name in sources.namelist():
        code = compile(sources.read(name), name, "exec", dont_inherit=True, optimize=${level})
        compiled.writestr(name, HEADER + marshal.dumps(code))
`);
writeFileSync(join(folder, "compiled.zip"), python.FS.readFile("/compiled.zip"));
