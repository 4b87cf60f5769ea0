/** Questions to the widget in Python, and their answers. pylib/melonlab/notebook/widget.py is the other end. */

import type { Reply } from "../transport";

/** The part of anywidget's model that is used. */
export interface WidgetModel {
  get(name: "_version" | "_still"): string;
  get(name: "_options" | "_waiting"): Record<string, string>;
  send(message: object, callbacks?: undefined, buffers?: ArrayBuffer[]): void;
  on(event: "msg:custom", listener: (message: Answer, buffers: DataView[]) => void): void;
  on(event: "comm_live_update", listener: () => void): void;
}

interface Answer {
  display: string;
  id: number;
  text: string;
}

/** That of one display. Every display of a widget, in every tab, hears all its answers. */
export class Comm {
  private readonly display = crypto.getRandomValues(new Uint32Array(2)).join("-");
  private readonly waiting = new Map<number, (reply: Reply) => void>();
  private asked = 0;

  constructor(readonly model: WidgetModel) {
    model.on("msg:custom", ({ display, id, text }, [view]) => {
      if (display !== this.display) return;
      // A copy, since arrays must be aligned, and the view may lie anywhere in a larger buffer.
      const { buffer } = new Uint8Array(view.buffer, view.byteOffset, view.byteLength).slice();
      this.waiting.get(id)?.({ text, buffer });
      this.waiting.delete(id);
    });
  }

  ask(kind: string, fields: object = {}, attachment?: Uint8Array): Promise<Reply> {
    const id = ++this.asked;
    return new Promise((answered) => {
      this.waiting.set(id, answered);
      this.tell(kind, { ...fields, id }, attachment);
    });
  }

  tell(kind: string, fields: object = {}, attachment?: Uint8Array): void {
    const buffers = attachment ? [attachment.slice().buffer] : [];
    try {
      this.model.send({ kind, display: this.display, ...fields }, undefined, buffers);
    } catch {
      // The kernel has gone, which the lab says when the host does, or when no answer comes.
    }
  }

  async pack(name: string): Promise<Uint8Array<ArrayBuffer>> {
    return new Uint8Array((await this.ask("pack", { name })).buffer);
  }
}
