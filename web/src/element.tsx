/** The <melon-lab> element. */

import { effect } from "@preact/signals";
import { render } from "preact";
import type { Draft, Scene, Summary } from "./generated/messages";
import { App } from "./panels/App";
import { Lab } from "./state/lab";

export class MelonLabElement extends HTMLElement {
  readonly lab = new Lab(this);
  private readonly root = this.attachShadow({ mode: "open" });

  connectedCallback(): void {
    const { lang, model, data, step, ...typed } = Object.fromEntries(
      new URLSearchParams(location.hash.slice(1)),
    );
    if (lang) this.lab.lang.value = lang;
    const settings = Object.keys(typed).length > 0 && { typed };
    this.lab.start({
      ...(model && { model }),
      ...(data && { data }),
      ...(step && { step: Number(step) }),
      ...settings,
    });
    effect(() => this.setAttribute("status", this.lab.status.value));
    render(<App lab={this.lab} />, this.root);
  }

  get scene(): Scene {
    return this.lab.scene;
  }

  set scene(draft: Draft) {
    this.lab.load(draft);
  }

  async summary(): Promise<Summary> {
    await this.lab.fit.idle();
    return this.lab.client.call("scene.summary", {});
  }
}
