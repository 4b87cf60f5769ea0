/** How a network's parts are named in tags, and on screen. Layers count from 1 and units from 0. */

import type { NetworkLayer } from "../../generated/messages";

export interface Weight {
  layer: number;
  unit: number;
  /** The one after the last unit of the layer before is the bias. */
  source: number;
}

export const unitTag = (layer: number, unit: number) => `unit:${layer},${unit}`;
export const weightTag = ({ layer, unit, source }: Weight) => `weight:${layer},${unit},${source}`;

export function weightOf(tag: string | null | undefined): Weight | undefined {
  const [, layer, unit, source] = /^weight:(\d+),(\d+),(\d+)$/.exec(tag ?? "") ?? [];
  return layer ? { layer: Number(layer), unit: Number(unit), source: Number(source) } : undefined;
}

const raised = (number: number) => [...String(number)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]).join("");
const lowered = (number: number) => [...String(number)].map((digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]).join("");

export function unitName(layer: number, unit: number, letter = "a"): string {
  return layer ? `${letter}⁽${raised(layer)}⁾${lowered(unit + 1)}` : `x${lowered(unit + 1)}`;
}

export function weightName(layers: NetworkLayer[], { layer, unit, source }: Weight): string {
  const start = `⁽${raised(layer)}⁾${lowered(unit + 1)}`;
  if (source === layers[layer - 1]?.size) return `b${start}`;
  return `w${start}${Math.max(unit, source) >= 9 ? "," : ""}${lowered(source + 1)}`;
}

export function nameOfTag(layers: NetworkLayer[], tag: string): string {
  const weight = weightOf(tag);
  return weight ? weightName(layers, weight) : "";
}

/** The weight or its gradient, if the picture has it: wide layers come a page at a time. */
export function numberOf(
  layers: NetworkLayer[],
  weight: Weight,
  of: "weights" | "gradients",
): number | undefined {
  const [before, layer] = [layers[weight.layer - 1], layers[weight.layer]];
  if (!before || !layer) return undefined;
  const [row, place] = [weight.unit - layer.first, weight.source - before.first];
  const isBias = weight.source === before.size;
  if (!isBias && (place < 0 || place >= before.count)) return undefined;
  return layer[of][row * (before.count + 1) + (isBias ? before.count : place)];
}
