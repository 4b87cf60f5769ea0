/** The <melon-lab> element. docs/embedding.md describes it from the outside. */

import { untracked } from "@preact/signals";
import { render } from "preact";
import type { Platform } from "./engine/platform";
import type { Draft, Summary } from "./generated/messages";
import { App } from "./panels/App";
import { hiddenParts } from "./panels/share/parts";
import { keepTypingInside } from "./panels/share/typing";
import { Address } from "./state/address";
import { type Host, Lab } from "./state/lab";
import { followLesson } from "./state/lesson";
import { draftOf, FIELD_OF_ATTRIBUTE, type Fields, mistypedFields } from "./state/links";
import { filled, OPTIONS, PLACE } from "./state/options";
import { parseScene } from "./state/scene-file";
import { Visit } from "./state/visit";

/** A lab starts when it comes this near to being seen. */
const NEAR = "200px";

/** Short, however large a table the text holds. */
function digest(text: string): string {
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum = (Math.imul(sum, 31) + text.charCodeAt(at)) | 0;
  return `${text.length} ${sum}`;
}

function Frame({ visit }: { visit: Visit }) {
  return (
    <div class={visit.started.value ? "frame" : "frame waiting"}>
      <App lab={visit.lab} />
    </div>
  );
}

abstract class MelonLabElement extends HTMLElement implements Host {
  static observedAttributes = [...OPTIONS, ...FIELD_OF_ATTRIBUTE.keys()];

  abstract platform: Platform;

  private readonly root = this.attachShadow({ mode: "open" });
  private visit?: Visit;
  private address?: Address;
  private begun = false;
  private options: Fields = {};
  /** The scene is this one, or that of a JSON script inside the element, with the fields laid over it. */
  private assigned?: Draft;
  private fields: Fields = {};
  /** The scene on show when the element was removed. */
  private interrupted?: Draft;

  /** Nothing while the element is not in a document. */
  get lab(): Lab | undefined {
    return this.visit?.lab;
  }

  /** Until Python has answered, this is the scene as it was asked for. */
  get scene(): Draft {
    const { lab } = this;
    if (!lab?.fit.opened.peek()) return structuredClone(this.interrupted ?? this.described());
    const { worksheet: _, ...notes } = lab.notes.peek(); // whose seed gives the answers away
    return structuredClone({ ...lab.scene, ...(Object.keys(notes).length > 0 && { notes }) });
  }

  set scene(draft: Draft) {
    this.assigned = structuredClone(draft ?? {});
    this.fields = {};
    this.reopen();
  }

  /** Waits for the fit. Rejects with the lab's message if its scene was refused or cannot be fitted. */
  async summary(): Promise<Summary> {
    const { visit } = this;
    if (!visit) throw new Error("This <melon-lab> is not in a document.");
    const { lab } = visit;
    void this.begin(visit);
    const answered = () => lab.status.value !== "loading" && !lab.fit.busy.value;
    await visit.when(() => visit.started.value && answered());
    await lab.fit.idle(); // a worker that has just taken over must first be given the scene
    const state = lab.transport.state.value;
    const refusal = lab.sceneRefused ? lab.fit.problem.value : null;
    const notice = state.phase === "failed" ? state.reason : (refusal ?? lab.fit.failure.value);
    if (notice) throw new Error(lab.words.tell(notice));
    if (visit.ended.aborted) throw new Error("This <melon-lab> was removed.");
    return lab.client.call("scene.summary", {});
  }

  /** Put the user's work aside, and show what the element itself describes. */
  reset(): void {
    if (this.address) this.address.clear();
    else if (this.begun) void this.visit?.open(this.described());
  }

  attributeChangedCallback(attribute: string, before: string | null, text: string | null): void {
    if (text === before) return;
    const name = FIELD_OF_ATTRIBUTE.get(attribute) ?? attribute;
    const updated = ({ [name]: _, ...others }: Fields) =>
      text === null ? others : { ...others, [name]: text };
    if (OPTIONS.includes(name)) {
      this.options = filled(updated(this.options));
      if (!this.visit) return;
      const { lab, given, started } = this.visit;
      this.visit.given = filled(updated(given));
      if (started.peek() && PLACE.includes(name)) followLesson(lab, updated(lab.options.peek()));
      else lab.present({ [name]: text ?? "" });
    } else {
      this.fields = updated(this.fields);
      this.reopen();
    }
  }

  connectedCallback(): void {
    if (Object.hasOwn(this, "scene")) {
      // It was set before the element was defined, and hides the accessor.
      const { scene } = this;
      Reflect.deleteProperty(this, "scene");
      this.scene = scene;
    }
    if (this.visit) return;
    const lab = new Lab(this);
    const visit = new Visit(lab);
    this.visit = visit;
    lab.options.value = this.options;
    visit.watch(() => {
      const names = hiddenParts(lab);
      if (String([...lab.hidden.peek()]) !== String(names)) lab.hidden.value = new Set(names);
    });
    this.setAttribute("data-prevent-swipe", ""); // or reveal.js turns its slide as a slider is dragged
    visit.watch(() => this.setAttribute("status", lab.status.value));
    visit.until(lab.motion.follow(lab));
    this.announceChanges(visit);
    keepTypingInside(this, visit.ended);
    if (this.hasAttribute("site")) void this.begin(visit);
    else this.beginWhenNear(visit);
    const draw = () => this.visit === visit && render(<Frame visit={visit} />, this.root);
    const headStart = this.hasAttribute("site") && this.platform.headStart?.();
    if (headStart) void headStart.then(draw);
    else draw();
  }

  /** An element that is only being moved is back in the document before this looks. */
  disconnectedCallback(): void {
    setTimeout(() => {
      if (this.isConnected || !this.visit) return;
      if (this.visit.lab.touched.peek()) this.interrupted = this.scene;
      render(null, this.root);
      this.visit.end();
      this.visit = this.address = undefined;
      this.begun = false;
      this.setAttribute("status", "loading");
    });
  }

  private beginWhenNear(visit: Visit): void {
    const observer = new IntersectionObserver(
      (entries) => entries.some(({ isIntersecting }) => isIntersecting) && this.begin(visit),
      { rootMargin: NEAR },
    );
    observer.observe(this);
    visit.until(() => observer.disconnect());
    addEventListener("beforeprint", () => this.begin(visit), { signal: visit.ended });
  }

  private async begin(visit: Visit): Promise<void> {
    const site = this.hasAttribute("site");
    if (!site && document.readyState === "loading") {
      // The element's own content may be still to come.
      await new Promise((parsed) => document.addEventListener("DOMContentLoaded", parsed));
    }
    if (this.begun || visit !== this.visit) return;
    this.begun = true;
    if (site) {
      this.address = new Address(visit, () => ({ draft: this.described(), options: this.options }));
      this.address.follow();
    } else {
      const draft = this.described();
      visit.begin(digest(JSON.stringify(draft)), draft);
    }
    if (this.interrupted) void visit.open(this.interrupted, { touched: true });
    this.interrupted = undefined;
  }

  private reopen(): void {
    this.interrupted = undefined;
    if (this.begun) void this.visit?.open(this.described(), { touched: true });
  }

  private described(): Draft {
    const base = this.assigned ?? this.inlineScene();
    const over = draftOf({ ...mistypedFields(this), ...this.fields }); // Python names what it does not know
    if (!over.typed) return over.table ? { ...base, ...over } : base;
    // A stored scene's settings and its progress belong to its own data.
    if (base.data && (over.typed.data ?? base.data) !== base.data) return over;
    return { ...base, checkpoint: undefined, ...over, typed: { ...base.typed, ...over.typed } };
  }

  private inlineScene(): Draft {
    const text = this.querySelector('script[type="application/json"]')?.textContent;
    // Python refuses a part that scenes do not have, and so says that this scene's script is damaged.
    return text ? (parseScene(text) ?? ({ script: true } as Draft)) : {};
  }

  private announceChanges(visit: Visit): void {
    let announced: string | null = null;
    visit.watch(() => {
      const settled = visit.settled.value;
      if (settled === null || settled === announced) return;
      announced = settled;
      const detail = { scene: untracked(() => this.scene) };
      // Later, so that a listener sees the new status and may change the scene again.
      queueMicrotask(() =>
        this.dispatchEvent(new CustomEvent("melonlab-change", { detail, bubbles: true, composed: true })),
      );
    });
  }
}

/** An element has this platform, unless it is given another before it enters the document. */
export function defineElement(usual: Platform, name = "melon-lab"): void {
  class OnPlatform extends MelonLabElement {
    platform = usual;
  }
  if (!customElements.get(name)) customElements.define(name, OnPlatform);
}
