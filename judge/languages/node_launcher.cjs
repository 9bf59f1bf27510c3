// Loads a student's file, and then starts the driver. The judge adds a last line that calls `main`.
"use strict";
const fs = require("fs");
const Module = require("module");
const path = require("path");
const { PassThrough } = require("stream");

class ReadsInput extends Error {}

// While the file loads, what it prints goes to standard error, and it gets none of the driver's input.
function setStreamsAside() {
  const { readFileSync, readSync } = fs;
  const { exit } = process;
  const stdin = Object.getOwnPropertyDescriptor(process, "stdin");
  const stop = () => {
    throw new ReadsInput();
  };
  const guarded = (read) => (file, ...rest) =>
    file === 0 || file === "/dev/stdin" ? stop() : read(file, ...rest);
  Object.assign(fs, { readFileSync: guarded(readFileSync), readSync: guarded(readSync) });
  Object.defineProperty(process, "stdin", { value: Object.assign(new PassThrough(), { fd: 0 }) });
  process.stdout.write = (...parts) => process.stderr.write(...parts);
  process.exit = stop;
  return () => {
    Object.assign(fs, { readFileSync, readSync });
    Module.syncBuiltinESMExports();
    Object.defineProperty(process, "stdin", stdin);
    delete process.stdout.write;
    process.exit = exit;
  };
}

// A beginner's file exports nothing, so the `names` that it declares are exported for it.
function loadScript(file, names) {
  const loaded = (require.cache[file] = new Module(file, module));
  Object.assign(loaded, { filename: file, paths: module.paths });
  const source = fs.readFileSync(file, "utf8").replace(/^#!.*/, "");
  const strict = /^(\s|\/\/.*|\/\*[^]*?\*\/)*["']use strict/.test(source) ? '"use strict";' : "";
  try {
    loaded._compile(`${strict}module.declared = (name$) => eval(name$);${source}`, file);
  } catch (error) {
    if (!(error instanceof ReadsInput)) throw error;
  }
  loaded.loaded = true;
  for (const name of names) {
    try {
      loaded.exports[name] ??= loaded.declared(name);
    } catch {
      // It is declared in a function, or after the file's own main began.
    }
  }
}

async function main(name, driver, names, isModule) {
  const file = path.join(__dirname, name);
  const restore = setStreamsAside();
  if (isModule) await import(require("url").pathToFileURL(file));
  else loadScript(file, names);
  restore();
  process.argv[1] = path.join(__dirname, driver);
  Module.runMain();
}
