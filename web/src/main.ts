import { MelonLabElement } from "./element";

if (!customElements.get("melon-lab")) customElements.define("melon-lab", MelonLabElement);
