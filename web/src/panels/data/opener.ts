/** The user's own file, from the moment it is handed over until the lab trains on it. */

import { signal } from "@preact/signals";
import { noticeOf } from "../../engine/client";
import type { Edit, ReadOptions } from "../../generated/messages";
import type { Lab } from "../../state/lab";
import { openSceneFile } from "../../state/scene-file";
import { bytesOf } from "../../state/upload";

/** A file and how to read it. With no content, it stands for the table that came with the scene. */
export interface Upload {
  name: string;
  content: Uint8Array | null;
  options: ReadOptions;
  edits: Edit[];
}

export class Opener {
  /** The name of the file being read. */
  readonly reading = signal<string | null>(null);
  /** The last file that was read well, and the table made from it. */
  readonly kept = signal<{ upload: Upload; packed: string } | null>(null);
  /** A file that could not be read, which other options may yet open. */
  readonly refused = signal<Upload | null>(null);
  readonly previewing = signal<Upload | null>(null);
  private newest = 0;

  constructor(private readonly lab: Lab) {}

  async openFile(file: File): Promise<void> {
    if (file.name.endsWith(".json")) return openSceneFile(this.lab, file);
    const open = (content: Uint8Array) =>
      this.use({ name: file.name, content, options: {}, edits: [] }, true);
    await this.lab.during(bytesOf(file).then(open, (error) => this.lab.report(noticeOf(error))));
  }

  async openPasted(text: string): Promise<void> {
    // Cells that were pasted cannot have been cut short, which a missing line end would suggest.
    const content = new TextEncoder().encode(`${text}\n`);
    const name = this.lab.words.t("data.pasted");
    await this.lab.during(this.use({ name, content, options: { encoding: "utf-8" }, edits: [] }, true));
  }

  /** Train on it. If it is `unseen` and some cells are in doubt, the preview opens to say so. */
  async use(upload: Upload, unseen = false): Promise<void> {
    const { name, ...args } = upload;
    const turn = ++this.newest;
    this.reading.value = name;
    try {
      const { packed, doubtful } = await this.lab.client.call("data.open", args);
      if (turn !== this.newest) return;
      this.kept.value = { upload, packed };
      this.refused.value = null;
      this.lab.useTable(packed);
      if (unseen && doubtful) this.preview(upload);
    } catch (error) {
      if (turn !== this.newest) return;
      this.refused.value = upload;
      this.lab.report(noticeOf(error));
    } finally {
      if (turn === this.newest) this.reading.value = null;
    }
  }

  preview(upload: Upload): void {
    this.lab.presenting.value = false; // which hides the panel that holds the dialog
    this.previewing.value = upload;
  }

  /** The scene's own table, with the roles and the edits that it has now. */
  get current(): Upload {
    const { table, settings, edits } = this.lab.scene;
    const kept = this.kept.value;
    const linked = { name: this.lab.words.t("data.own"), content: null, options: {}, edits: [] };
    const upload: Upload = kept && kept.packed === table ? kept.upload : linked;
    const roles = { target: settings.target as string, ignored: settings.ignored as string[] };
    return { ...upload, options: { ...upload.options, ...roles }, edits: [...upload.edits, ...edits] };
  }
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
    !event.defaultPrevented && !lab.locks("data") && !lab.dialog.peek() && !opener.previewing.peek();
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
