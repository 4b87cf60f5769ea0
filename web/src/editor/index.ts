/** CodeMirror, set up for Python. It is a pack of its own, so the page imports only its types. */

import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentService,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Annotation, Compartment, EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { look } from "./look";

export interface Options {
  parent: HTMLElement;
  text: string;
  /** In characters. An edit that would pass it is not made. */
  longest: number;
  onEdit(text: string): void;
  onTooLong(): void;
  onRun(): void;
}

export interface Editor {
  /** Show another text. The editor's own undo brings the last one back. */
  show(text: string): void;
  /** Lines count from 1. */
  markError(line: number | null): void;
  goTo(line: number): void;
  name(label: string, description: string): void;
  destroy(): void;
}

const fromOutside = Annotation.define<true>();
const markAt = StateEffect.define<number | null>();
const FAULTY = Decoration.line({ class: "cm-faulty" });

const faultyLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, changes }) {
    const mark = effects.find((effect) => effect.is(markAt));
    if (!mark) return marks.map(changes);
    return mark.value === null ? Decoration.none : Decoration.set(FAULTY.range(mark.value));
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Control codes that reorder text could make someone else's code read as what it is not. */
const HIDDEN = /[\u202a-\u202e\u2066-\u2069]/;

const INDENT = "    ";

/** Nothing in a block can follow a line that leaves it, so the next line begins further out. */
const afterLeaving = indentService.of((context, at) => {
  if (context.simulatedBreak !== at) return undefined;
  const { text } = context.lineAt(at, -1);
  const leaves = /^\s+(return|raise|break|continue|pass)\b/.test(text);
  const isWhole = text.split(/[([{]/).length === text.split(/[)\]}]/).length && !text.endsWith("\\");
  const atEnd = context.state.doc.lineAt(at).to === at;
  return leaves && isWhole && atEnd ? Math.max(0, context.lineIndent(at, -1) - INDENT.length) : undefined;
});

export function createEditor({ parent, text, longest, onEdit, onTooLong, onRun }: Options): Editor {
  const naming = new Compartment();
  const run = () => {
    onRun();
    return true;
  };
  const view = new EditorView({
    parent,
    doc: text,
    extensions: [
      pythonLanguage,
      indentUnit.of(INDENT),
      afterLeaving,
      indentOnInput(),
      bracketMatching(),
      history(),
      lineNumbers(),
      highlightSpecialChars({ addSpecialChars: HIDDEN }),
      syntaxHighlighting(classHighlighter),
      EditorView.lineWrapping,
      look,
      faultyLine,
      naming.of([]),
      // Tab indents. After Escape, CodeMirror lets it move the focus instead.
      keymap.of([
        { key: "Mod-Enter", run },
        { key: "Ctrl-Enter", run },
        indentWithTab,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorState.changeFilter.of((change) => {
        const fits = change.newDoc.length <= longest || !change.docChanged;
        if (!fits) onTooLong();
        return fits;
      }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((one) => one.annotation(fromOutside)))
          onEdit(state.doc.toString());
      }),
    ],
  });
  // Neither the lab nor a slide deck around it is to act on what is typed here.
  for (const type of ["keydown", "keyup", "keypress", "paste", "drop"])
    view.dom.addEventListener(type, (event) => event.stopPropagation());

  const startOf = (line: number) =>
    view.state.doc.line(Math.max(1, Math.min(line, view.state.doc.lines))).from;
  return {
    show(insert) {
      if (view.state.toText(insert).eq(view.state.doc)) return;
      const changes = { from: 0, to: view.state.doc.length, insert };
      view.dispatch({
        changes,
        annotations: [fromOutside.of(true), isolateHistory.of("full")],
        filter: false,
      });
    },
    markError(line) {
      const at = line === null ? null : startOf(line);
      view.dispatch({ effects: [markAt.of(at), ...(at === null ? [] : [EditorView.scrollIntoView(at)])] });
    },
    goTo(line) {
      view.dispatch({ selection: { anchor: startOf(line) }, scrollIntoView: true });
      view.focus();
    },
    name(label, description) {
      const attributes = { "aria-label": label, "aria-description": description, tabindex: "0" };
      view.dispatch({ effects: naming.reconfigure(EditorView.contentAttributes.of(attributes)) });
    },
    destroy: () => view.destroy(),
  };
}
