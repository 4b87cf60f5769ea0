/** What is typed into a dialog and not yet used. The tab keeps it, but no scene does, so it is never shared. */

import { signal } from "@preact/signals";

/** By the name of the box. */
export type Texts = Record<string, string>;

export class Drafts {
  /** By the name of the form. */
  readonly all = signal<Record<string, Texts>>({});

  of(form: string): Texts {
    return this.all.value[form] ?? {};
  }

  /** With no texts, the form is forgotten. */
  write(form: string, texts: Texts): void {
    const { [form]: _, ...others } = this.all.peek();
    this.all.value = Object.keys(texts).length > 0 ? { ...others, [form]: texts } : others;
  }
}
