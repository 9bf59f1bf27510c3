// Loads a student's file, and then starts the driver. The judge adds a last line that calls `main`.
"use strict";
const fs = require("fs");
const Module = require("module");
const path = require("path");
const { PassThrough } = require("stream");
const vm = require("vm");

const MAX_SKIPPED = 50;

class ReadsInput extends Error {
  message = "the file reads input or exits outside its functions";
}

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
  const ignore = () => {}; // what the file's own main began may fail later
  process.on("uncaughtException", ignore);
  return () => {
    process.off("uncaughtException", ignore);
    Object.assign(fs, { readFileSync, readSync });
    Module.syncBuiltinESMExports();
    Object.defineProperty(process, "stdin", stdin);
    delete process.stdout.write;
    process.exit = exit;
  };
}

function parses(lines) {
  try {
    return Boolean(new vm.Script(lines.join("\n")));
  } catch {
    return false;
  }
}

// The source with empty lines for the outermost statement that has this line, if that defines no function.
function withoutStatement(source, line) {
  const lines = source.split("\n");
  const startsStatement = (at) =>
    !/^\s*((else|catch|finally)\b|[.?:])/.test(lines[at] ?? "") && parses(lines.slice(0, at));
  let [start, end] = [line - 1, line];
  while (start > 0 && !startsStatement(start)) start--;
  while (end < lines.length && !startsStatement(end)) end++;
  if (/^\s*(async\s+)?(function|class)\b/.test(lines[start])) return source;
  return lines.fill("", start, end).join("\n");
}

// A statement that fails is left out, and the file is loaded again, so that what follows it is defined.
function loadScript(file) {
  let source = fs.readFileSync(file, "utf8").replace(/^#!.*/, "");
  const strict = /^(\s|\/\/.*|\/\*[^]*?\*\/)*["']use strict/.test(source) ? '"use strict";' : "";
  for (let skipped = 0; ; skipped++) {
    const loaded = (require.cache[file] = new Module(file, module));
    Object.assign(loaded, { filename: file, paths: module.paths, loaded: true });
    try {
      loaded._compile(`${strict}module.declared = (name$) => eval(name$);${source}`, file);
      return loaded;
    } catch (error) {
      if (!loaded.declared) throw error; // it does not parse
      const line = parseInt(String(error?.stack).split(`${file}:`).slice(1).pop());
      if (!(error instanceof ReadsInput) && !skipped) {
        console.error(`${path.basename(file)}, line ${line || "?"} was skipped: ${error}`);
      }
      const rest = line ? withoutStatement(source, line) : source;
      if (rest === source || skipped === MAX_SKIPPED) return loaded;
      source = rest;
    }
  }
}

// A beginner's file exports nothing, so the `names` that it declares are exported for it.
function exportAll(loaded, names) {
  for (const name of names) {
    try {
      loaded.exports[name] ??= loaded.declared(name);
    } catch {
      // It is declared in a function.
    }
  }
  return loaded.exports;
}

// Writes the mark as the program ends, unless `process.exit` was called from outside the teacher's files.
function markTheEnd(teachersFiles, endMark) {
  const { exit } = process;
  let isFinished = true;
  process.exit = (code) => {
    const frames = String(new Error().stack).split("\n").slice(2);
    const caller = decodeURI(frames.find((frame) => frame.includes(path.basename(__dirname))) ?? "");
    isFinished = teachersFiles.some((name) => caller.includes(`/${name}:`));
    exit(code);
  };
  process.on("exit", () => isFinished && fs.writeSync(2, endMark));
}

// Loads the student's file, and hands `start` its exports once all that the file's own main began has ended.
function load(name, names, isModule, start) {
  const file = path.join(__dirname, name);
  const restore = setStreamsAside();
  const fail = (error) => {
    restore();
    throw error;
  };
  let exported;
  process.once("beforeExit", () => {
    restore();
    start(exported);
  });
  try {
    if (isModule) import(require("url").pathToFileURL(file)).then((found) => (exported = found), fail);
    else exported = exportAll(loadScript(file), names);
  } catch (error) {
    fail(error);
  }
}

function main(name, teachersFiles, names, isModule, endMark) {
  load(name, names, isModule, () => {
    markTheEnd(teachersFiles, endMark);
    process.argv[1] = path.join(__dirname, teachersFiles[0]);
    setImmediate(Module.runMain);
  });
}
