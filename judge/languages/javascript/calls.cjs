// Calls a student's functions and classes. It follows launcher.cjs, and the judge adds a last line that calls
// `callFunctions`. See generic/calls.py for what it reads and writes.

// Its message is the line that stands for the result.
class NoResult extends Error {}

class Words {
  constructor(bytes) {
    Object.assign(this, { bytes, at: 0 });
  }

  next() {
    const start = this.at;
    while (this.bytes[this.at] > 32) this.at++;
    return this.bytes.toString("utf8", start, this.at++);
  }

  several(read) {
    return Array.from({ length: Number(this.next()) }, read);
  }

  // Returns a function that makes the value, so that a statement is read whole before any of it runs.
  value(caller) {
    const letter = this.next();
    const made = (makers) => makers.map((make) => make());
    const constant = (value) => () => value;
    if ("NTF".includes(letter)) return constant({ N: null, T: true, F: false }[letter]);
    if ("COA".includes(letter)) {
      const [name, parts] = [this.next(), this.several(() => this.value(caller))];
      return () => caller.call(letter, name, made(parts));
    }
    if ("LUE".includes(letter)) {
      const items = this.several(() => this.value(caller));
      return () => (letter === "E" ? new Set(alike(made(items))) : alike(made(items)));
    }
    if (letter === "M") {
      const pairs = this.several(() => [this.value(caller), this.value(caller)]);
      return () => dictionary(pairs.map(made));
    }
    const word = this.next();
    if (letter === "V") return () => caller.variable(word);
    if (letter === "D") return constant(Number(word));
    if (letter === "I") return constant(Number.isSafeInteger(Number(word)) ? Number(word) : BigInt(word));
    this.at += Number(word) + 1;
    return constant(this.bytes.toString("utf8", this.at - Number(word) - 1, this.at - 1));
  }
}

// If one integer of a list needs a BigInt, all are, since the two kinds cannot be added.
function alike(items) {
  const hasBig = items.some((item) => typeof item === "bigint");
  return hasBig ? items.map((item) => (Number.isInteger(item) ? BigInt(item) : item)) : items;
}

function dictionary(pairs) {
  return pairs.every(([key]) => typeof key === "string") ? Object.fromEntries(pairs) : new Map(pairs);
}

function quoted(text) {
  const escapes = { "\n": "\\n", "\t": "\\t", "\r": "\\r", "\\": "\\\\", "'": "\\'" };
  const code = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `'${text.replace(/[\0-\x1f\x7f\\'\p{Cs}]/gu, (letter) => escapes[letter] ?? code(letter))}'`;
}

// Returns Python text for the value. Inside a set or a key, an array is a tuple.
function literal(value, isKey = false, outer = []) {
  if (value === null || value === undefined) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value === "string") return quoted(value);
  if (typeof value === "bigint") return String(value);
  if (typeof value === "number") return String(value).replace("Infinity", "inf").replace("NaN", "nan");
  if (outer.includes(value)) return "...";
  const inner = (item, asKey = isKey) => literal(item, asKey, typeof item === "object" ? [...outer, value] : outer);
  const pairs = (entries) => `{${entries.map(([key, item]) => `${inner(key, true)}: ${inner(item)}`).join(", ")}}`;
  const kind = value.constructor?.name ?? "Object";
  if (value instanceof Map) return pairs([...value]);
  if (value instanceof Set) {
    return value.size ? `{${Array.from(value, (item) => inner(item, true)).sort().join(", ")}}` : "set()";
  }
  if (Array.isArray(value) || ArrayBuffer.isView(value) || typeof value.next === "function") {
    const items = Array.from(value, (item) => inner(item)).join(", ");
    return isKey ? `(${items}${value.length === 1 ? "," : ""})` : `[${items}]`;
  }
  // A built-in class, and one with only private fields, keep their contents out of sight.
  const entries = Object.entries(value);
  if (kind === "Object") return pairs(entries);
  if (typeof value !== "object" || !entries.length) throw new NoResult(`<${quoted(kind)}>`);
  return `${kind}(${entries.map(([name, item]) => `${name}=${inner(item)}`).join(", ")})`;
}

class Caller {
  constructor(exported, spellings) {
    Object.assign(this, { exported, spellings, variables: new Map() });
  }

  variable(number) {
    if (!this.variables.has(number)) throw new NoResult("None"); // the call that was to make it threw
    return this.variables.get(number);
  }

  // The file may also export just the one function or class.
  global(name) {
    const { exported } = this;
    const found = [exported?.[name], exported?.default?.[name], exported?.default, exported];
    const isIt = (each, place) => typeof each === "function" && (place < 2 || [name, "", "default"].includes(each.name));
    return found.find((each, place) => isIt(each, place) && each !== globalThis[name] && each !== Function.prototype[name]);
  }

  call(letter, name, values) {
    const receiver = letter === "C" ? undefined : values.shift();
    for (const spelling of this.spellings[name]) {
      const [first, second] = spelling.split(".");
      const owner = second ? this.global(first) : receiver;
      const member = letter === "C" && !second ? this.global(first) : owner?.[second ?? first];
      if (letter === "A" && spelling in Object(owner) && typeof member !== "function") return member;
      if (name === "__len__" && typeof member === "number") return member;
      if (letter !== "A" && typeof member === "function") {
        const isClass = letter === "C" && !second && /^[A-Z]/.test(first);
        const result = isClass ? new member(...values) : member.apply(owner, values);
        Object.assign(this, { receiver, values });
        return result;
      }
    }
    throw new NoResult(`missing ${name}`);
  }

  lines(target, make, labels) {
    Object.assign(this, { receiver: undefined, values: [] });
    const result = make();
    if (target !== "-1") this.variables.set(target, result);
    const lines = [target !== "-1" || result === this.receiver ? "None" : literal(result)];
    labels.forEach((label, place) => {
      const value = this.values[place];
      if ([Array, Set, Map, Object].includes(value?.constructor)) lines.push(`${label} = ${literal(value)}`);
    });
    return lines.join("\n");
  }
}

// Returns the line for an exception that is a result, and nothing for any other.
function exceptionLine(error, raises, isReference) {
  if (error instanceof NoResult) return error.message;
  const names = [];
  for (let kind = Object(error); (kind = Object.getPrototypeOf(kind)); ) names.push(kind.constructor.name);
  const listed = names.filter((name) => raises.includes(name));
  if (listed.length) return `raises ${listed.join(" ")}`;
  return isReference && names.includes("AssertionError") ? "outside" : "";
}

function callFunctions(name, names, isModule, spellings, raises, prints, isReference) {
  const words = new Words(fs.readFileSync(0));
  const write = process.stdout.write.bind(process.stdout);
  const separator = prints ? "\x1e" : "";
  load(name, names, isModule, (exported) => {
    if (!prints) process.stdout.write = (...parts) => process.stderr.write(...parts);
    const caller = new Caller(exported, spellings);
    for (let text = ""; words.at < words.bytes.length && !text.startsWith("missing "); ) {
      const statement = [words.next(), words.value(caller), words.several(() => words.next())];
      try {
        text = caller.lines(...statement);
      } catch (error) {
        if (!(text = exceptionLine(error, raises, isReference))) {
          // Node would show this file's line, and not the student's.
          console.error(String(error?.stack ?? `Error: ${error}`).replace(/\n.*(__exercise__|node:).*/g, ""));
          process.exit(1);
        }
      }
      write(`${separator}${text}\n${separator}`);
    }
  });
}
