/** The editor's colours are the lab's own variables, so they follow its theme. */

import { EditorView } from "@codemirror/view";

const tinted = (color: string, share: number) => `color-mix(in srgb, var(--${color}) ${share}%, transparent)`;
const inked = (color: string) => ({ color: `color-mix(in srgb, var(--${color}) 70%, var(--ink))` });

export const look = EditorView.theme({
  "&": { flex: "1", minWidth: "0", borderRadius: "inherit" },
  "&.cm-focused": { outline: "2px solid var(--accent)", outlineOffset: "-1px" },
  ".cm-scroller": { flex: "1", fontFamily: "inherit", lineHeight: "1.5", borderRadius: "inherit" },
  "& .cm-scroller .cm-content": { caretColor: "var(--ink)", outline: "none" },
  "& .cm-scroller .cm-gutters": { border: "0", background: "var(--page)", color: "var(--muted)" },
  // The rest of a long line hangs far in, so that it is not taken for a line of its own.
  ".cm-line": { paddingLeft: "calc(6px + 10ch)", textIndent: "-10ch" },
  ".cm-faulty": { background: tinted("danger", 16), boxShadow: "3px 0 0 var(--danger) inset" },
  "&.cm-focused .cm-matchingBracket": { background: tinted("accent", 22) },
  ".cm-specialChar": { color: "var(--danger)" },
  ".tok-keyword, .tok-bool": { ...inked("positive"), fontWeight: "600" },
  ".tok-number": inked("negative"),
  ".tok-string, .tok-string2": { color: "var(--accent)" },
  ".tok-definition, .tok-className": { fontWeight: "600" },
  ".tok-comment": { color: "var(--muted)", fontStyle: "italic" },
});
