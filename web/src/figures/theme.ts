/** Colours and markers. The style sheets read the same colours as CSS variables. */

import { signal } from "@preact/signals";
import { interpolateRgb, piecewise } from "d3-interpolate";
import type { Shape } from "./marks";

export const FONT = `system-ui, -apple-system, "Segoe UI", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif`;

export interface Theme {
  dark: boolean;
  page: string;
  paper: string;
  ink: string;
  muted: string;
  rule: string;
  accent: string;
  /** A tint of the accent, behind chosen things. */
  wash: string;
  danger: string;
  caution: string;
  /** For signed numbers, such as weights. No class has them, and colour-blind readers see blue and brown. */
  positive: string;
  negative: string;
  /** Okabe and Ito's colours, which colour-blind readers can tell apart, and three more. */
  classes: string[];
}

export const LIGHT: Theme = {
  dark: false,
  page: "#f5f5f1",
  paper: "#ffffff",
  ink: "#1c2321",
  muted: "#5b6662",
  rule: "#dcdfda",
  accent: "#0a7350",
  wash: "#e6f3ec",
  danger: "#b3261e",
  caution: "#b7791f",
  positive: "#3d22b0",
  negative: "#dc2547",
  classes: "#0072b2 #e69f00 #009e73 #cc79a7 #d55e00 #56b4e9 #6a51a3 #a39a00 #7f7f7f #8c510a".split(" "),
};

export const DARK: Theme = {
  dark: true,
  page: "#121615",
  paper: "#1b201f",
  ink: "#e7ebe9",
  muted: "#a3aeaa",
  rule: "#363e3b",
  accent: "#5fd3a2",
  wash: "#1f382e",
  danger: "#ff9b93",
  caution: "#f0c05a",
  positive: "#8478ff",
  negative: "#ff5470",
  classes: "#4aa8e8 #f0ad1f #2fc49a #e294c0 #f27c3d #a5dcfa #a78fe0 #e0d54a #adadad #c48a4a".split(" "),
};

const darkness = matchMedia("(prefers-color-scheme: dark)");
export const prefersDark = signal(darkness.matches);
darkness.addEventListener("change", () => {
  prefersDark.value = darkness.matches;
});

export function cssVariables({ dark, classes, ...colors }: Theme): Record<string, string> {
  const variables = Object.entries(colors).map(([name, color]) => [`--${name}`, color]);
  return { ...Object.fromEntries(variables), "--font": FONT, colorScheme: dark ? "dark" : "light" };
}

const SHAPES: Shape[] = ["circle", "triangle", "square", "diamond", "wedge", "cross", "star"];

export function classColor(theme: Theme, index: number): string {
  return theme.classes[index % theme.classes.length] ?? theme.muted;
}

export function classShape(index: number): Shape {
  return SHAPES[index % SHAPES.length] ?? "circle";
}

export function signColor(theme: Theme, value: number): string {
  return value === 0 ? theme.muted : value < 0 ? theme.negative : theme.positive;
}

/** For curves that stand for no class, such as optimisers or layers. */
export function curveLook(theme: Theme, index: number): { stroke: string; dash?: number[] } {
  const colors = [theme.ink, theme.negative, theme.accent, theme.positive, theme.muted];
  const dashes = [undefined, undefined, [6, 3], undefined, [2, 3], [6, 3]];
  return { stroke: colors[index % colors.length] ?? theme.ink, dash: dashes[index % dashes.length] };
}

/** From `low` (0) through the paper (½) to `high` (1). By default blue to orange, for regression targets. */
export function ramp(
  theme: Theme,
  low = classColor(theme, 0),
  high = classColor(theme, 1),
): (share: number) => string {
  const colors = piecewise(interpolateRgb, [low, theme.dark ? "#59605e" : "#eeeeea", high]);
  return (share) => colors(Math.max(0, Math.min(1, share)));
}

/** The colour as it looks thinned out on the paper: 0 is the paper itself. */
export function tint(theme: Theme, color: string, strength: number): string {
  return interpolateRgb(theme.paper, color)(strength);
}
