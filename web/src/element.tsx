/** The <melon-lab> element. docs/embedding.md describes it from the outside. */

import { untracked } from "@preact/signals";
import { render } from "preact";
import { headStart, runtime } from "./engine/runtime";
import type { Draft, Summary } from "./generated/messages";
import { App } from "./panels/App";
import { keepTypingInside } from "./panels/share/typing";
import { Address } from "./state/address";
import { Lab } from "./state/lab";
import { draftOf, FIELD_OF_ATTRIBUTE, type Fields, fingerprint, mistypedFields } from "./state/links";
import { currentOptions, followOptions, givenOptions, OPTIONS } from "./state/options";
import { parseScene } from "./state/scene-file";
import { Visit } from "./state/visit";

/** A lab starts when it comes this near to being seen. */
const NEAR = "200px";

function Frame({ visit }: { visit: Visit }) {
  return (
    <div class={visit.started.value ? "frame" : "frame waiting"}>
      <App lab={visit.lab} />
    </div>
  );
}

export class MelonLabElement extends HTMLElement {
  static observedAttributes = [...Object.keys(OPTIONS), ...FIELD_OF_ATTRIBUTE.keys()];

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
    return structuredClone(lab?.fit.revision.peek() ? lab.scene : (this.interrupted ?? this.described()));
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
    const state = runtime.value;
    const refusal = lab.fit.sceneRefused ? lab.fit.problem.value : null;
    const notice = state.phase === "failed" ? state.reason : (refusal ?? lab.fit.failure.value);
    if (notice) throw new Error(lab.words.tell(notice));
    if (visit.ended.aborted) throw new Error("This <melon-lab> was removed.");
    return lab.client.call("scene.summary", {});
  }

  /** Put the user's work aside, and show what the element itself describes. */
  reset(): void {
    if (this.address) this.address.clear();
    else if (this.begun) this.visit?.restart(this.described());
  }

  attributeChangedCallback(attribute: string, before: string | null, text: string | null): void {
    if (text === before) return;
    const name = FIELD_OF_ATTRIBUTE.get(attribute) ?? attribute;
    const updated = ({ [name]: _, ...others }: Fields) =>
      text === null ? others : { ...others, [name]: text };
    if (Object.hasOwn(OPTIONS, name)) {
      this.options = updated(this.options);
      if (this.lab) givenOptions(this.lab).value = updated(currentOptions(this.lab));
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
    givenOptions(lab).value = this.options;
    for (const undoing of followOptions(lab)) visit.until(undoing);
    visit.watch(() => this.setAttribute("status", lab.status.value));
    this.announceChanges(visit);
    keepTypingInside(this, visit.ended);
    if (this.hasAttribute("site")) void this.begin(visit);
    else this.beginWhenNear(visit);
    const draw = () => this.visit === visit && render(<Frame visit={visit} />, this.root);
    if (this.hasAttribute("site")) void headStart().then(draw);
    else draw();
  }

  /** An element that is only being moved is back in the document before this looks. */
  disconnectedCallback(): void {
    setTimeout(() => {
      if (this.isConnected || !this.visit) return;
      if (this.visit.changed) this.interrupted = this.scene;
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
      visit.begin(fingerprint(draft), draft);
    }
    if (this.interrupted) visit.resume(this.interrupted);
    this.interrupted = undefined;
  }

  private reopen(): void {
    this.interrupted = undefined;
    if (this.begun) this.visit?.resume(this.described());
  }

  private described(): Draft {
    const base = this.assigned ?? this.inlineScene();
    const over = draftOf({ ...mistypedFields(this), ...this.fields }); // Python names what it does not know
    if (!over.typed) return over.table ? { ...base, ...over } : base;
    // A stored scene's settings and its progress belong to its own model and data.
    const { model = base.model, data = base.data } = over.typed;
    if (data !== base.data && base.data) return over;
    if (model !== base.model && base.model) {
      return { ...over, data: base.data, table: over.table ?? base.table, edits: base.edits };
    }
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
