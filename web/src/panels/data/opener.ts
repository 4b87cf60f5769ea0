/** The user's own file, from the moment it is handed over until the lab trains on it. */

import { signal } from "@preact/signals";
import { createRef } from "preact";
import { noticeOf } from "../../engine/client";
import gallery from "../../generated/gallery.json";
import type { Change, FilePreview, ReadOptions, Touches } from "../../generated/messages";
import { classroomOf } from "../../state/classroom";
import { bytesOf } from "../../state/files";
import type { Lab } from "../../state/lab";
import { openSceneFile } from "../../state/scene-file";
import { unusedName } from "../../state/tables";
import { followHomework } from "../../state/welcome";

/** A file and how to read it. With no content, it stands for the table that came with the scene. */
export interface Upload {
  name: string;
  content: Uint8Array | null;
  options: ReadOptions;
  touches: Touches;
  /** It is the table on show. */
  again?: boolean;
  /** It is to be learnt from, although it looks like a class's answers. */
  isData?: boolean;
  /** As it was typed or pasted. */
  text?: string;
}

const UNTOUCHED: Touches = { options: {}, edits: [] };

export class Opener {
  /** A file that could not be read, which other options may yet open. */
  readonly refused = signal<Upload | null>(null);
  readonly previewing = signal<Upload | null>(null);
  /** The dialog of all the data is open. */
  readonly browsing = signal(false);
  /** The box for a typed table is open. */
  readonly typing = signal(false);
  readonly picker = createRef<HTMLInputElement>();
  /** The last file that was read well, and the id of the table made from it. */
  private last?: { upload: Upload; source: string };
  /** The id of the table whose text the draft is, and which it will replace. */
  private corrected?: string;

  constructor(private readonly lab: Lab) {}

  /** What is in the box for a typed table, until a table has been made of it with nothing in doubt. */
  get draft(): string {
    return this.lab.drafts.of("table").text ?? "";
  }

  set draft(text: string) {
    this.lab.drafts.write("table", text ? { text } : {});
  }

  pick = (): void => this.picker.current?.click();

  async openFile(file: File): Promise<void> {
    const asTable = () => this.use({ name: file.name, content: null, options: {}, touches: UNTOUCHED }, file);
    await (file.name.endsWith(".json") ? openSceneFile(this.lab, file, asTable) : asTable());
  }

  openPasted(text: string): Promise<void> {
    // Cells that were pasted cannot have been cut short, which a missing line end would suggest.
    const content = new TextEncoder().encode(`${text}\n`);
    const name = unusedName(this.lab, (number) => this.lab.words.t("data.pasted", { number }));
    return this.use({ name, content, text, options: { encoding: "utf-8" }, touches: UNTOUCHED });
  }

  /** From the preview back to the text that it was read from. */
  editText({ text = "", again }: Upload): void {
    this.corrected = again ? this.lab.source.peek() : undefined;
    [this.draft, this.previewing.value, this.typing.value] = [text, null, true];
  }

  openAsTable(name: string, content: Uint8Array): Promise<void> {
    return this.use({ name, content, options: {}, touches: UNTOUCHED, isData: true });
  }

  /** Train on it as the preview shows it. */
  usePreviewed(upload: Upload, { touches, target, ignored }: FilePreview): Promise<void> {
    const chosen = {
      reread: upload.again,
      unedited: true,
      edits: touches.edits,
      settings: { target, ignored },
    };
    return this.use(upload, undefined, chosen);
  }

  preview(upload: Upload): void {
    this.previewing.value = upload;
  }

  /** The scene's own table, with the roles and the edits that it has now. */
  get current(): Upload {
    const { file, settings, edits } = this.lab.fit.accepted.value;
    const {
      content = null,
      options = {},
      text = undefined,
    } = this.last?.source === this.lab.source.value ? this.last.upload : {};
    const roles = { target: settings.target as string, ignored: settings.ignored as string[] };
    const name = file ?? this.lab.words.t("data.own");
    return { name, content, text, options, touches: { options, edits, ...roles }, again: true };
  }

  /** With nothing `chosen` in the preview, the user is asked about what the reader had to guess. */
  private use(upload: Upload, file?: File, chosen?: Change): Promise<void> {
    const { lab } = this;
    let inPython = false;
    const reading = {
      name: upload.name,
      stop: () => {
        lab.reading.value = null;
        if (inPython) lab.transport.interrupt();
      },
    };
    const wanted = () => lab.reading.peek() === reading;
    const read = async () => {
      if (file) upload = { ...upload, content: await bytesOf(file) };
      if (!wanted()) return;
      inPython = true;
      const { packed, shape, doubtful, answers } = await lab.client.call("data.open", {
        content: upload.content,
        options: upload.options,
      });
      if (!wanted()) return;
      lab.reading.value = this.refused.value = null;
      const isDraft = upload.text === this.draft;
      if (answers && upload.content && !chosen && !upload.isData && !lab.hides("worksheet")) {
        classroomOf(lab).take({ name: upload.name, content: upload.content });
        if (isDraft) this.draft = ""; // a class's answers are never stored
        this.typing.value = false;
        lab.dialog.value = "worksheet";
        return;
      }
      const homework = lab.checksHomework;
      const change: Change = {
        data: "table",
        table: packed,
        file: upload.text && !upload.again ? `${upload.name} (${shape.join(" × ")})` : upload.name,
        homework: homework && !upload.again,
        ...(homework && shape[0] <= gallery.homeworkRows && { step: 0 }),
        ...(isDraft && this.corrected === lab.source.peek() && { forget: this.corrected }),
      };
      if (await lab.change({ ...change, ...chosen })) return;
      if (homework) followHomework(lab);
      this.last = { upload, source: lab.source.peek() };
      if (isDraft) {
        const settled = Boolean(chosen) || !doubtful;
        this.corrected = settled ? undefined : this.last.source;
        this.typing.value = false;
        if (settled) this.draft = "";
      }
      lab.note("unconfirmed", chosen ? undefined : lab.source.peek());
      if (doubtful && !chosen) this.preview(this.current);
    };
    const refuse = (error: unknown) => {
      if (!wanted()) return;
      lab.reading.value = null;
      this.refused.value = upload.content && upload;
      lab.report(noticeOf(error));
    };
    lab.reading.peek()?.stop();
    lab.reading.value = reading;
    return lab.during(read().catch(refuse));
  }
}

const openers = new WeakMap<Lab, Opener>();

export function openerOf(lab: Lab): Opener {
  const opener = openers.get(lab) ?? new Opener(lab);
  openers.set(lab, opener);
  return opener;
}

/** Take files dropped on the lab, and cells pasted into it. Returns the undoing. */
export function listenForTables(lab: Lab, opener: Opener, setDragging: (on: boolean) => void): () => void {
  const listening = new AbortController();
  const area: EventTarget = lab.host.hasAttribute("site") ? document : lab.host;
  const on = <Name extends keyof DocumentEventMap>(
    name: Name,
    act: (event: DocumentEventMap[Name]) => void,
  ) => area.addEventListener(name, act as EventListener, { signal: listening.signal });
  const isOurs = (event: Event) =>
    !event.defaultPrevented &&
    !lab.locks("data") &&
    !lab.dialog.peek() &&
    !opener.previewing.peek() &&
    !opener.typing.peek();
  /** A file that is not taken is still caught, since the browser would leave the lab to show it. */
  const takes = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files") || event.defaultPrevented) return false;
    const ours = isOurs(event);
    event.preventDefault();
    if (!ours) event.dataTransfer.dropEffect = "none";
    return ours;
  };

  on("dragover", (event) => setDragging(takes(event)));
  on("dragleave", () => setDragging(false));
  on("drop", (event) => {
    setDragging(false);
    const file = event.dataTransfer?.files[0];
    if (file && takes(event)) void opener.openFile(file);
  });
  on("paste", (event) => {
    const target = event.composedPath()[0] as Element;
    if (!isOurs(event) || target.matches?.("textarea, input:not([type=range], [type=checkbox])")) return;
    // A spreadsheet puts a picture of the cells on the clipboard too, so text comes first.
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const file = event.clipboardData?.files[0];
    if (/[\r\n]/.test(text.trim())) void opener.openPasted(text);
    else if (file && !file.type.startsWith("image/")) void opener.openFile(file);
    else return;
    event.preventDefault();
  });
  return () => listening.abort();
}
