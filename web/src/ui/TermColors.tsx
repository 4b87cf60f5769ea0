/** Gives the terms of a sheet the colours that their marks have in the figures. */

import { hcl } from "d3-color";
import { classColor, type Theme } from "../figures/theme";
import { useLab } from "../state/hooks";

/** Text of at most this lightness has a contrast of 4.5 with the light theme's paper and wash. */
const LIGHTEST = 45;

function readable(theme: Theme, color: string): string {
  const { h, c, l } = hcl(color);
  return theme.dark ? color : hcl(h, c, Math.min(l, LIGHTEST)).formatHex();
}

/** `ringed` are the tags of the marks that the picture rings in the accent colour. */
export function TermColors({ ringed }: { ringed: string[] }) {
  const { theme, data } = useLab();
  const rule = (tag: string, color: string) => `.sheet span[data-tag="${tag}"] { color: ${color} }`;
  const rules = [
    ...data.classes.map((_, index) => rule(`class:${index}`, readable(theme, classColor(theme, index)))),
    ...ringed.map((tag) => rule(tag, theme.accent)),
  ];
  return <style>{rules.join("\n")}</style>;
}
