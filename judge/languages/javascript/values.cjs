// Loaded before a program that has crashed once, to print the values that the failing line worked on.
// It asks V8's debugger, within this process, which refuses to run any code that has a side effect.
"use strict";
const fs = require("fs");
const path = require("path");
const url = require("url");
const session = new (require("inspector").Session)();

const TEXTS = /"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|\/\/.*/g;
const INDEXED = /(?<![\w$.\])])([A-Za-z_$][\w$.]*)((?:\[(?:[^[\]]|\[[^[\]]*\])+\])+)/g;
const BRACKETS = /\[((?:[^[\]]|\[[^[\]]*\])+)\]/g;
const NAME = /(?<![\w$.])[A-Za-z_$][\w$]*(?![\w$(])/g;
const CONSTANTS = ["true", "false", "null", "undefined", "NaN", "Infinity", "this"];
const files = new Map();
let report = "";

// Returns the debugger's description of a value, or nothing if working it out would change anything.
function evaluate(frame, expression) {
  let found;
  const request = { callFrameId: frame.callFrameId, expression, silent: true, throwOnSideEffect: true };
  session.post("Debugger.evaluateOnCallFrame", request, (error, reply) => {
    if (!error && !reply.exceptionDetails) found = reply.result;
  });
  return found;
}

function sized(value) {
  if (value?.type !== "string" && !value?.subtype?.endsWith("array")) return undefined;
  const isText = value.type === "string";
  const size = isText ? value.value.length : Number(value.description.match(/\((\d+)\)$/)[1]);
  const filled = `${isText ? "a string" : "an array"} of ${size}`;
  return { size, words: size ? filled : `an empty ${isText ? "string" : "array"}` };
}

function shown(value) {
  if (value?.type === "string" && value.value.length <= 30) return JSON.stringify(value.value);
  if (value?.subtype === "null") return "null";
  if (!["number", "bigint", "boolean", "undefined"].includes(value?.type)) return sized(value)?.words;
  return (value.description ?? String(value.value)).slice(0, 40);
}

// An index outside its array is no error by itself. Says whether the code after it, `rest`, can have failed.
function mayHaveFailed(rest, error) {
  const property = error.match(/properties of undefined \(\w+ '(.*)'\)/)?.[1];
  if (property !== undefined) return rest.startsWith("[") || rest.match(/^\.([\w$]+)/)?.[1] === property;
  return /undefined/.test(error) && !/^\s*=[^=]/.test(rest);
}

function* badIndexes(frame, line, error) {
  for (const found of line.matchAll(INDEXED)) {
    let items = found[1];
    for (const [bracket, inside] of found[2].matchAll(BRACKETS)) {
      const [whole, index] = [sized(evaluate(frame, items)), evaluate(frame, inside)];
      items += bracket;
      const isInside = Number.isInteger(index?.value) && index.value >= 0 && index.value < whole?.size;
      const rest = line.slice(found.index + items.length);
      if (whole && index?.type === "number" && !isInside && mayHaveFailed(rest, error)) {
        yield `\`${items}\` asks for index ${index.description} of ${whole.words}.`;
      }
    }
  }
}

function describe(frame, error) {
  const number = frame.location.lineNumber;
  const source = fs.readFileSync(files.get(frame.location.scriptId), "utf8");
  const line = (source.split("\n")[number] ?? "").slice(0, 300).replace(TEXTS, '""');
  const indexes = [...new Set(badIndexes(frame, line, error))];
  if (indexes.length === 1) return `Values on line ${number + 1}: ${indexes[0]}\n`;
  // What this line declares has no value yet.
  const read = line.replace(/\b(let|const|var)\b\s*([\w$]+|\[[^\]]*\]|\{[^}]*\})/g, "").match(NAME) ?? [];
  const known = [...new Set(read)]
    .filter((name) => !CONSTANTS.includes(name))
    .map((name) => [name, shown(evaluate(frame, name))])
    .filter(([, text]) => text)
    .map(([name, text]) => `\`${name}\` is ${text}`);
  return known.length ? `Values on line ${number + 1}: Here ${known.slice(0, 3).join(", ")}.\n` : "";
}

session.connect();
session.on("Debugger.scriptParsed", ({ params }) => {
  const file = params.url.startsWith("file:") ? url.fileURLToPath(params.url) : params.url;
  if (file.startsWith(__dirname + path.sep)) files.set(params.scriptId, file);
});
session.on("Debugger.paused", ({ params }) => {
  const error = String(params.data?.description).split("\n")[0];
  const frame = params.callFrames.find((each) => files.has(each.location.scriptId));
  report = frame && /^TypeError|^RangeError: Invalid/.test(error) ? describe(frame, error) : "";
});
session.post("Debugger.enable");
session.post("Debugger.setPauseOnExceptions", { state: "all" }); // the launcher of a function catches them
process.on("exit", () => fs.writeSync(2, `\n${report}`));
