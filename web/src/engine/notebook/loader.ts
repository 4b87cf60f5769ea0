// All the JavaScript that a widget holds. It asks the kernel for the page's script, once for the whole tab.

import { unpack } from "../pack";
import { Comm, type WidgetModel } from "./comm";

/** What the script exports. It returns the undoing. */
export type Mount = (comm: Comm, box: HTMLElement, scene: string) => () => void;

const PATIENCE_MS = 1500;
// Each widget has a copy of this module, so what they share is kept on the window.
const shared = globalThis as { melonlabScripts?: Record<string, Promise<{ mount: Mount }>> };

async function script(comm: Comm): Promise<{ mount: Mount }> {
  shared.melonlabScripts ??= {};
  const [scripts, version] = [shared.melonlabScripts, comm.model.get("_version")];
  if (version in scripts) return scripts[version];
  // Only a script that has arrived is shared, since another notebook's kernel may never answer.
  const files = await unpack(await comm.pack("script"));
  const blob = new Blob([files.get("script.js") ?? ""], { type: "text/javascript" });
  scripts[version] ??= import(URL.createObjectURL(blob));
  return scripts[version];
}

export default {
  render({ model, el }: { model: WidgetModel; el: HTMLElement }) {
    const comm = new Comm(model);
    const texts = model.get("_waiting");
    const lang = model.get("_options").lang ?? navigator.language.split("-")[0];
    const patience = setTimeout(() => (el.textContent = texts[lang] ?? texts.en), PATIENCE_MS);
    let unmount: (() => void) | null = () => {};
    void comm.ask("join").then(async ({ text }) => {
      const { mount } = await script(comm);
      clearTimeout(patience);
      if (unmount) unmount = mount(comm, el, text);
    });
    return () => {
      clearTimeout(patience);
      unmount?.();
      unmount = null;
      comm.tell("leave");
    };
  },
};
