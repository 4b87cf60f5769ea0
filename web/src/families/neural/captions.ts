/** Above each layer its activation and size, with buttons to change them; below a wide one, its page. */

import { fitText, type Mark, type Point, type Stage, type Text, textWidth } from "../../figures/marks";
import type { NetworkLayer } from "../../generated/messages";
import { FOOT, type Layout, SMALL } from "./layout";

const [SECOND_LINE, THIRD_LINE] = [29, 48];

/** A button drawn on the diagram. Its tag says what it does. */
function button({ theme }: Stage, { x, y }: Point, sign: string, tag: string, hint: string): Mark[] {
  return [
    { kind: "marker", x, y, radius: 9, fill: theme.paper, stroke: theme.rule, tag, hint },
    { kind: "text", x, y, text: sign, align: "center", fill: theme.ink, size: 14 },
  ];
}

export function captions(
  stage: Stage,
  layers: NetworkLayer[],
  n: number,
  { boxes, close }: Layout,
  editable: boolean,
): Mark[] {
  const { theme } = stage;
  const { t } = stage.words;
  const { size, first, count, activation } = layers[n] as NetworkLayer;
  const centre = (at: number) => (boxes[at]?.[0]?.x ?? 0) + (boxes[at]?.[0]?.width ?? 0) / 2;
  const [x, room] = [centre(n), centre(1) - centre(0)];
  const line = (whole: string, y: number, fill: string): Text => {
    const text = fitText(whole, room - 4, SMALL);
    const half = textWidth(text, SMALL) / 2;
    return {
      kind: "text",
      text,
      x: Math.max(half, Math.min(x, stage.width - half)),
      y,
      size: SMALL,
      fill,
      align: "center",
    };
  };
  const hidden = n > 0 && n < layers.length - 1;
  const name =
    n === 0 ? t("neural.inputs") : stage.words.word(hidden ? "activation" : "output_activation", activation);
  const change = hidden && editable && { tag: `do:activation,${n}`, hint: t("neural.do.activation") };
  const marks: Mark[] = [{ ...line(name, 9, theme.muted), ...change }];

  marks.push(line(String(size), SECOND_LINE, theme.ink));
  // A very deep network has no room for buttons.
  if (change && room >= 42) {
    const [apart, y] = close ? [10, THIRD_LINE] : [Math.max(22, 14 + 4 * `${size}`.length), SECOND_LINE];
    const fewer = t(size > 1 ? "neural.do.fewer" : "neural.do.remove_layer");
    marks.push(...button(stage, { x: x - apart, y }, "−", `do:fewer,${n}`, fewer));
    marks.push(...button(stage, { x: x + apart, y }, "+", `do:more,${n}`, t("neural.do.more")));
  }
  if (size > count) {
    const range = line(`${first + 1}–${first + count} ▸`, stage.height - FOOT - 8, theme.accent);
    marks.push({ ...range, tag: `do:page,${n}`, hint: t("neural.do.page") });
  }
  return marks;
}
