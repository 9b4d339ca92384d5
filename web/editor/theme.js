// The colors are the page's own tokens, which reach into the shadow root, so dark mode follows.

import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

/** @param {string} color */
const underline = (color) => ({
  backgroundImage: "none",
  textDecoration: `underline wavy ${color} 1.25px`,
  textDecorationSkipInk: "none",
  textUnderlineOffset: "3px",
});

const chrome = EditorView.theme({
  "&": { height: "100%", fontSize: "var(--text-code)" },
  "&.cm-focused": { outline: "none" },
  // The gutter and the scroll bar would hide an outline.
  "&.cm-focused::after": {
    content: "''",
    position: "absolute",
    inset: "0",
    border: "2px solid var(--accent)",
    pointerEvents: "none",
  },
  ".cm-scroller": { fontFamily: "var(--mono)", fontVariantLigatures: "none", lineHeight: "1.65" },
  ".cm-content": { paddingBlock: "var(--s2)" },
  // A wrapped line must not look as if it began a block of its own.
  ".cm-line": { paddingLeft: "calc(6px + 8ch)", textIndent: "-8ch" },
  ".cm-gutters": { paddingInline: "var(--s1)", border: "0", background: "var(--surface)", color: "var(--muted)" },
  ".cm-cursor": { borderLeftColor: "var(--ink)" },
  // The selection is drawn behind the line, so the line lets it through.
  ".cm-activeLine": { background: "none" },
  "&.cm-focused .cm-activeLine": { background: "color-mix(in srgb, var(--brass) 14%, transparent)" },
  ".cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": {
    background: "color-mix(in srgb, var(--accent) 24%, transparent)",
  },
  ".cm-searchMatch": { background: "var(--brass-soft)", outline: "1px solid var(--brass-edge)" },
  ".cm-specialChar": { color: "var(--fail)" },
  ".cm-panels, .cm-tooltip": { border: "var(--border)", background: "var(--sunken)", color: "var(--ink)" },
  ".cm-button, .cm-textfield, .cm-panel.cm-search label": { font: "var(--text-sm) var(--sans)" },
  ".cm-button, .cm-textfield": { border: "1px solid var(--edge)", background: "var(--surface)", color: "inherit" },
  ".cm-panel.cm-search [name=close]": { color: "inherit" },
  ".cm-diagnostic": { maxWidth: "32rem", font: "var(--text-sm) var(--sans)" },
  ".cm-lintRange-error": underline("var(--fail)"),
  ".cm-lintRange-warning": underline("var(--warn)"),
  ".cm-lintRange-info": underline("var(--accent)"),
});

const tokens = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--code-keyword)" },
  { tag: tags.string, color: "var(--code-string)" },
  { tag: tags.number, color: "var(--code-number)" },
  {
    tag: [tags.definition(tags.className), tags.function(tags.definition(tags.variableName))],
    color: "var(--code-name)",
  },
  { tag: [tags.atom, tags.meta], color: "var(--code-name)" },
  { tag: tags.comment, color: "var(--muted)" },
]);

export const theme = [chrome, syntaxHighlighting(tokens)];
