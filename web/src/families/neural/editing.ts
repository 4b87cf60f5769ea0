/** Changes made on the diagram: to the network's shape, or to its training from this moment on. */

import type { Change, NetworkLayer, NetworkPicture } from "../../generated/messages";
import type { Lab } from "../../state/lab";
import { type Weight, weightTag } from "./tags";

/** A network that outgrows its diagram opens on another tab, but not while she is building it here. */
const STAY = { model_tab: "network" };

export function canReshape(lab: Lab): boolean {
  const names = ["settings", "hidden_layer_sizes"];
  return !names.some(lab.locks) && !lab.hides("hidden_layer_sizes");
}

function hiddenLayers(lab: Lab): { size: number; activation: string }[] {
  const { hidden_layer_sizes: sizes, activation } = lab.scene.settings;
  return (sizes as number[]).map((size, at) => ({
    size,
    activation: Array.isArray(activation) ? activation[at] : activation,
  }));
}

function reshape(lab: Lab, layers: ReturnType<typeof hiddenLayers>): void {
  const names = layers.map(({ activation }) => activation);
  const activation =
    new Set(names).size > 1 ? names : (names[0] ?? [lab.scene.settings.activation].flat()[0]);
  const sizes = layers.map(({ size }) => size);
  const same = String(sizes) === String(lab.scene.settings.hidden_layer_sizes);
  lab.configure({
    hidden_layer_sizes: sizes,
    activation,
    ...STAY,
    ...(!same && { focus: "" }),
  });
}

export function addLayer(lab: Lab): void {
  const layers = hiddenLayers(lab);
  const activation = String([lab.scene.settings.activation].flat()[0] ?? "tanh");
  reshape(lab, [...layers, layers.at(-1) ?? { size: 3, activation }]);
}

export function removeLayer(lab: Lab): void {
  reshape(lab, hiddenLayers(lab).slice(0, -1));
}

export function toggleDerived(lab: Lab, kind: string): void {
  const on = lab.scene.settings.derived_inputs as string[];
  const derived = on.includes(kind) ? on.filter((other) => other !== kind) : [...on, kind];
  lab.configure({ derived_inputs: derived, focus: "", ...STAY });
}

/** Carries out a `do:` tag of the diagram. */
export function act(lab: Lab, tag: string): void {
  const [action, number] = tag.slice("do:".length).split(",");
  const layers = hiddenLayers(lab);
  const layer = layers[Number(number) - 1];
  if (action === "page") lab.set("unit_page", Number(lab.scene.settings.unit_page) + 1);
  if (action === "page" || !layer) return;
  if (action === "activation") {
    if (lab.locks("activation")) return;
    const names = lab.controls.find(({ name }) => name === "activation")?.words ?? [];
    layer.activation = names[(names.indexOf(layer.activation) + 1) % names.length] ?? layer.activation;
  } else layer.size += action === "more" ? 1 : -1;
  reshape(
    lab,
    layers.filter(({ size }) => size > 0),
  );
}

type Made = { step: number } & ({ rate: number } | { weight: number[]; value: number });

const targetOf = (made: object) => String("weight" in made && made.weight);

/** A change at an earlier moment starts a new future, so the changes that came after it go. */
function withChange(lab: Lab, change: Made): Change {
  const { step } = change;
  const kept = lab.scene.interventions.filter(
    (made) => Number(made.step) < step || (made.step === step && targetOf(made) !== targetOf(change)),
  );
  return { interventions: [...kept, change], step };
}

export function setRate(lab: Lab, rate: number): void {
  void lab.change(withChange(lab, { step: lab.frame?.timeline.step ?? 0, rate }), "intervention");
}

/** It also pauses training, and chooses the weight, so that its curve is shown. */
export function setWeight(
  lab: Lab,
  picture: NetworkPicture,
  weight: Weight,
  value: number,
  gesture = "",
): void {
  const made = { step: picture.weights_step, weight: [weight.layer, weight.unit, weight.source], value };
  // A lecture's picture may be held a step behind the timeline, which then stays where it is.
  const step = made.step === lab.frame?.timeline.step ? lab.fit.frame.peek()?.timeline.step : made.step;
  lab.player.pause();
  void lab.change({ ...withChange(lab, made), step, settings: { focus: weightTag(weight) } }, gesture);
}

/** The value that she has given a weight at this moment, which the picture may not have yet. */
export function valueSet(lab: Lab, { weights_step }: NetworkPicture, { layer, unit, source }: Weight) {
  const target = String([layer, unit, source]);
  const made = lab.scene.interventions.find((one) => one.step === weights_step && targetOf(one) === target);
  return made?.value as number | undefined;
}

export const hasHiddenLayer = (layers: NetworkLayer[] | undefined) => (layers?.length ?? 0) > 2;
