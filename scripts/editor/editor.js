// CodeMirror, with the few calls that the site's problem.js needs. ./scripts/build-editor bundles it.
import { indentWithTab } from "@codemirror/commands";
import { cpp } from "@codemirror/lang-cpp";
import { java } from "@codemirror/lang-java";
import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import { StreamLanguage, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { csharp, kotlin } from "@codemirror/legacy-modes/mode/clike";
import { go } from "@codemirror/legacy-modes/mode/go";
import { ruby } from "@codemirror/legacy-modes/mode/ruby";
import { rust } from "@codemirror/legacy-modes/mode/rust";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { basicSetup } from "codemirror";

const simple = (mode) => () => StreamLanguage.define(mode);
const LANGUAGES = [
  [/\.py3?$/i, python],
  [/\.(c|cc|cpp|cxx|h|hh|hpp)$/i, cpp],
  [/\.java$/i, java],
  [/\.[cm]?js$/i, javascript],
  [/\.rs$/i, simple(rust)],
  [/\.kt$/i, simple(kotlin)],
  [/\.cs$/i, simple(csharp)],
  [/\.go$/i, simple(go)],
  [/\.rb$/i, simple(ruby)],
];

// A file is {name, text}. Each keeps its own history while the page is open.
window.createEditor = ({ parent, nonce, onChange, onRun }) => {
  const states = new WeakMap();
  const view = new EditorView({ parent, extensions: EditorView.cspNonce.of(nonce) });
  let shown = null;

  const newState = (file) =>
    EditorState.create({
      doc: file.text,
      extensions: [
        Prec.highest(keymap.of([{ key: "Mod-Enter", run: () => (onRun(), true) }])),
        basicSetup,
        keymap.of([indentWithTab]),
        indentUnit.of("    "),
        syntaxHighlighting(classHighlighter),
        lintGutter(),
        LANGUAGES.find(([pattern]) => pattern.test(file.name))?.[1]() ?? [],
        EditorView.cspNonce.of(nonce),
        EditorView.contentAttributes.of({ "aria-label": `Your code: ${file.name}`, "aria-describedby": "keys" }),
        EditorView.updateListener.of((update) => update.docChanged && onChange(file, update.state.doc.toString())),
      ],
    });

  return {
    open(file) {
      if (file === shown) return;
      if (shown) states.set(shown, view.state);
      shown = file;
      view.setState(states.get(file) ?? newState(file));
    },
    // A finding is {line, kind, text}. The first is brought into sight.
    mark(findings) {
      const marks = findings
        .filter((finding) => finding.line >= 1 && finding.line <= view.state.doc.lines)
        .map((finding) => {
          const line = view.state.doc.line(finding.line);
          const from = line.from + Math.max(0, line.text.search(/\S/));
          return { from, to: line.to, severity: finding.kind === "warning" ? "warning" : "error", message: finding.text };
        });
      view.dispatch(setDiagnostics(view.state, marks));
      if (marks.length) view.scrollDOM.scrollTop = view.lineBlockAt(marks[0].from).top - view.scrollDOM.clientHeight / 2;
    },
    focus: () => view.focus(),
  };
};
