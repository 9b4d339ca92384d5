// CodeMirror, in a shadow root: there its styles are a constructed sheet, which the page's policy allows.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, Facet, Transaction } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, highlightSpecialChars } from "@codemirror/view";
import { keymap, lineNumbers } from "@codemirror/view";
import { languageOf } from "./languages.js";
import { theme } from "./theme.js";

/** @typedef {{ line: number, column: number, length: number, tone: "error" | "warning" | "info", message: string }} Mark */

/** @type {Facet<string>} A file keeps the line ends that it came with. */
const lineEnd = Facet.define();

// Each edit is saved and checked whole, so in a large file that waits for a pause in the typing.
const LARGE_FILE = 50_000;
const PAUSE_MS = 300;

const EDITING = [
  lineNumbers(),
  EditorView.lineWrapping,
  history(),
  drawSelection(),
  highlightActiveLine(),
  highlightSpecialChars({ addSpecialChars: /\u00a0/ }),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  search({ top: true }),
  // Ctrl+Enter is left to the page, which runs the code.
  keymap.of([{ key: "Mod-Enter", run: () => true }]),
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab]),
  theme,
];

export class Editor {
  #view;
  #listener;
  #onEdit;
  #destroyed = new AbortController();
  /** @type {ReturnType<typeof setTimeout> | undefined} Set while an edit has not been passed on. */
  #waiting;
  #path = "";
  /** @type {Map<string, EditorState>} Each file's cursor and undo history, while another is shown. */
  #others = new Map();

  /**
   * @param {HTMLElement} host
   * @param {HTMLElement} position Shows where the cursor is.
   * @param {(path: string, text: string) => void} onEdit
   */
  constructor(host, position, onEdit) {
    this.#onEdit = onEdit;
    const root = host.attachShadow({ mode: "open" });
    this.#view = new EditorView({ parent: root, root });
    this.#listener = EditorView.updateListener.of(({ transactions, state }) => {
      if (transactions.some((step) => step.docChanged && !step.annotation(Transaction.remote))) this.#edited();
      const { head } = state.selection.main;
      const line = state.doc.lineAt(head);
      position.textContent = `Line ${line.number}, column ${head - line.from + 1}`;
    });
    const { signal } = this.#destroyed;
    host.addEventListener("focusout", this.#flush, { signal });
    host.addEventListener("keydown", ({ ctrlKey, metaKey }) => (ctrlKey || metaKey) && this.#flush(), { signal });
    addEventListener("pagehide", this.#flush, { signal });
    // Tab passes through, and indents nothing, until the user clicks or presses another key.
    host.addEventListener("focusin", ({ relatedTarget }) => relatedTarget && this.#view.setTabFocusMode(Infinity), {
      signal,
    });
    host.addEventListener("pointerup", () => this.#view.setTabFocusMode(false), { signal });
  }

  /**
   * @param {string} path
   * @param {string} text
   */
  show(path, text) {
    if (path === this.#path) return this.#follow(text);
    this.#flush();
    this.#others.set(this.#path, this.#view.state);
    const earlier = this.#others.get(path);
    this.#path = path;
    this.#view.setState(earlier && textOf(earlier) === text ? earlier : this.#newState(path, text));
    this.#view.dispatch({ scrollIntoView: true });
  }

  /** @param {string} marks JSON for a list of {@link Mark}, whose columns and lengths count characters. */
  mark(marks) {
    if (this.#waiting !== undefined) return;
    const { state } = this.#view;
    const diagnostics = JSON.parse(marks).map((/** @type {Mark} */ { line, column, length, tone, message }) => {
      const from = this.#offset(line, column);
      return { from, to: Math.max(from, this.#offset(line, column + length)), severity: tone, message };
    });
    this.#view.dispatch(setDiagnostics(state, diagnostics));
  }

  /** @param {number} line */
  reveal(line) {
    const anchor = this.#offset(line, 1);
    this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.#view.focus();
  }

  destroy() {
    this.#flush();
    this.#destroyed.abort();
    this.#view.destroy();
  }

  /**
   * Takes in a change from elsewhere, such as a fix, as one more step that can be undone.
   * @param {string} text
   */
  #follow(text) {
    if (this.#waiting !== undefined) return;
    const { state } = this.#view;
    const [old, fresh] = [state.doc, state.toText(text)].map(String);
    if (old === fresh) return;
    const shortest = Math.min(old.length, fresh.length);
    let [start, end] = [0, 0];
    while (start < shortest && old[start] === fresh[start]) start++;
    while (start + end < shortest && old.at(-1 - end) === fresh.at(-1 - end)) end++;
    const changes = { from: start, to: old.length - end, insert: fresh.slice(start, fresh.length - end) };
    this.#view.dispatch({ changes, annotations: Transaction.remote.of(true) });
  }

  #edited() {
    clearTimeout(this.#waiting);
    this.#waiting = setTimeout(this.#flush, PAUSE_MS);
    if (this.#view.state.doc.length < LARGE_FILE) this.#flush();
  }

  #flush = () => {
    if (this.#waiting === undefined) return;
    clearTimeout(this.#waiting);
    this.#waiting = undefined;
    this.#onEdit(this.#path, textOf(this.#view.state));
  };

  /**
   * @param {string} path
   * @param {string} text
   */
  #newState(path, text) {
    const extensions = [
      EDITING,
      languageOf(path),
      indentUnit.of(path.endsWith("Makefile") ? "\t" : "    "),
      // The explicit tab stop tells assistive tools that the scrolling text can be reached.
      EditorView.contentAttributes.of({ "aria-label": path, tabindex: "0" }),
      lineEnd.of(/\r?\n/.exec(text)?.[0] ?? "\n"),
      this.#listener,
    ];
    return EditorState.create({ doc: text, extensions });
  }

  /**
   * The nearest place that exists, since a finding or a traceback may be older than the text.
   * @param {number} line
   * @param {number} column
   */
  #offset(line, column) {
    const { doc } = this.#view.state;
    const { from, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
    return from + [...text.slice(0, 2 * column)].slice(0, column - 1).join("").length;
  }
}

/** @param {EditorState} state */
function textOf(state) {
  return state.doc.sliceString(0, undefined, state.facet(lineEnd)[0]);
}
