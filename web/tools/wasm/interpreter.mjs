// Writes Pyodide's wasm file and its JavaScript half, the glue, without the symbols that nothing links to.
// It exports all of libc, libc++ and Python, and walks the whole list at its start and for each extension module.
// No function is changed. Usage: node interpreter.mjs PYODIDE_FOLDER OUTPUT_FOLDER EXTENSION_MODULE...
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const EXPORT_SECTION = 7;
const HEADER_BYTES = 8;

/** The glue gives each export a variable: a list of them all, then this function. */
const BINDINGS = /var ([\w$,]+);function assignWasmExports\(wasmExports\)\{([^}]+)\}/;
const BINDING = /^([\w$]+)=Module\["[^"]+"\]=wasmExports\["([^"]+)"\]/;

/** A number in wasm's LEB128 form. */
function encoded(number) {
  return number < 128 ? [number] : [128 | (number & 127), ...encoded(number >> 7)];
}

/** The file with only these of its exports. */
function withExports(wasm, names) {
  let at = HEADER_BYTES;
  const number = () => (wasm[at] < 128 ? wasm[at++] : (wasm[at++] & 127) + 128 * number());
  const sized = () => {
    const size = number();
    at += size;
    return wasm.subarray(at - size, at);
  };
  while (wasm[at++] !== EXPORT_SECTION) sized();
  const before = wasm.subarray(0, at);
  const [_size, count] = [number(), number()];
  const kept = Array.from({ length: count }).flatMap(() => {
    const start = at;
    const [name, _kind, _index] = [sized().toString(), number(), number()];
    return names.has(name) ? [wasm.subarray(start, at)] : [];
  });
  const section = Buffer.concat([Buffer.from(encoded(kept.length)), ...kept]);
  return Buffer.concat([before, Buffer.from(encoded(section.length)), section, wasm.subarray(at)]);
}

const [pyodide, output, ...extensions] = process.argv.slice(2);
const wasm = readFileSync(join(pyodide, "pyodide.asm.wasm"));
const glue = readFileSync(join(pyodide, "pyodide.asm.mjs"), "utf8");
const [found, variables, bindings] = glue.match(BINDINGS);

const imported = [wasm, ...extensions.map((file) => readFileSync(file))].flatMap((binary) =>
  WebAssembly.Module.imports(new WebAssembly.Module(binary)).map(({ name }) => name),
);
const scripts = glue.replace(found, "") + readFileSync(join(pyodide, "pyodide.mjs"), "utf8");
const used = new Set([...imported, ...scripts.match(/[\w$]+/g)]);

const unused = new Set();
const keptBindings = bindings.split(";").filter((binding) => {
  const [, variable, name] = binding.match(BINDING) ?? [];
  if (used.has(variable)) used.add(name);
  else if (name && !used.has(name)) unused.add(variable);
  return !unused.has(variable);
});
const keptVariables = variables.split(",").filter((variable) => !unused.has(variable));
const shorter = `var ${keptVariables};function assignWasmExports(wasmExports){${keptBindings.join(";")}}`;

writeFileSync(join(output, "glue.js"), glue.split(found).join(shorter));
writeFileSync(join(output, "python.wasm"), withExports(wasm, used));
