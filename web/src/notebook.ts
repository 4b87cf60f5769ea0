// The page in a notebook. engine/notebook/loader.ts fetches this script and calls it for each display.

import { defineElement } from "./element";
import type { Comm } from "./engine/notebook/comm";
import { Kernel } from "./engine/notebook/kernel";
import type { Mount } from "./engine/notebook/loader";
import { stillOf } from "./engine/notebook/still";
import type { Painter, Platform } from "./engine/platform";
import type { Host, Lab } from "./state/lab";
import { addStyles } from "./styles";
import styles from "./styles/notebook.css";

addStyles(styles);

/** The still picture is taken when nothing has been painted for this long. */
const REST_MS = 700;

type LabElement = Host & { lab?: Lab };

/** `hiding` keeps that output out of sight while the lab is there. At first it holds the model as text. */
function keepStill(comm: Comm, element: () => LabElement, hiding: HTMLStyleElement): Platform["painted"] {
  const hide = (selector: string) => hiding.append(`${selector} { display: none !important; }`);
  hide(`.${CSS.escape(comm.model.get("_still"))}`);
  const painters = new WeakMap<Element, Painter>();
  let [resting, kept] = [0, ""];
  const take = () => {
    const { lab, shadowRoot } = element();
    if (!lab || !shadowRoot || lab.status.peek() === "error") return;
    const passing = lab.status.peek() !== "ready" || lab.hover.peek() || lab.presenting.peek();
    if (passing) return wait();
    const still = stillOf(shadowRoot, painters, lab.theme.paper);
    if (!still || still.png === kept) return; // or the notebook would be marked as changed
    kept = still.png;
    hide(`img[src$="${kept.slice(-48)}"]`); // a PNG ends with its checksums, and its output has no class
    comm.tell("still", still);
  };
  const wait = () => {
    clearTimeout(resting);
    resting = setTimeout(take, REST_MS);
  };
  return (canvas, painter) => {
    painters.set(canvas, painter);
    wait();
  };
}

/** JupyterLab, VS Code and marimo each say on the body whether they are dark. */
function hostTheme(): string {
  const { dataset, classList } = document.body;
  const dark = dataset.jpThemeLight === "false" || ["vscode-dark", "dark"].some((c) => classList.contains(c));
  return dark ? "dark" : "light";
}

/** Each widget's displays in this tab, by the name of its still picture. The one last used comes first. */
const displays = new Map<string, LabElement[]>();

/** When the display that she is using comes to rest, the others go to its scene. Gives the way to leave. */
function keepInStep(widget: string, element: LabElement): () => void {
  const others = () => (displays.get(widget) ?? []).filter((other) => other !== element);
  displays.set(widget, [...others(), element]);
  for (const use of ["pointerdown", "focusin", "keydown"])
    element.addEventListener(use, () => displays.set(widget, [element, ...others()]), { capture: true });
  element.addEventListener("melonlab-change", () => {
    const scene = element.lab?.fit.reached.peek();
    if (scene && displays.get(widget)?.[0] === element) for (const other of others()) other.scene = scene;
  });
  return () => displays.set(widget, others());
}

export const mount: Mount = (comm, box, scene) => {
  const { model } = comm;
  const kernel = new Kernel(comm);
  const hiding = document.createElement("style");
  const platform: Platform = {
    transport: kernel,
    pack: (name) => comm.pack(name),
    home: null,
    keepsWork: true,
    painted: keepStill(comm, () => element, hiding),
  };
  const name = `melon-lab-${model.get("_version")}`; // a tab may meet several versions
  defineElement(platform, name);
  const element = Object.assign(document.createElement(name) as LabElement, { platform });
  const { height, ...options } = model.get("_options");
  for (const [option, text] of Object.entries(options)) element.setAttribute(option, text);
  if (height) element.style.setProperty("--melonlab-row-height", /\D/.test(height) ? height : `${height}px`);
  element.scene = JSON.parse(scene);
  element.setAttribute("data-lm-suppress-shortcuts", ""); // or Jupyter would act on what she types

  const follow = () => options.theme || element.setAttribute("theme", hostTheme());
  const themes = new MutationObserver(follow);
  themes.observe(document.body, { attributeFilter: ["data-jp-theme-light", "class"] });
  follow();
  model.on("comm_live_update", () => kernel.lose()); // a widget begins live, so this is its end

  const leave = keepInStep(model.get("_still"), element);

  box.replaceChildren(hiding, element);
  return () => {
    leave();
    themes.disconnect();
    box.replaceChildren();
  };
};
