/** Writes marks as an SVG file. The DOM does the escaping, so users' text stays text. */

import { canvasOf } from "./canvas";
import { type Mark, type Stage, TEXT_SIZE } from "./marks";
import { outline } from "./outline";
import { FONT } from "./theme";

type Attributes = Record<string, string | number | undefined>;
const ANCHORS = { start: "start", center: "middle", end: "end" };

function node(name: string, attributes: Attributes, ...children: (Element | string)[]): Element {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(key, String(value));
  }
  element.append(...children);
  return element;
}

function nodeOf(mark: Mark): Element {
  if (mark.kind === "group") {
    const { x, y, width, height } = mark.clip; // an inner <svg> clips to its box
    const inner = node("svg", { x, y, width, height, viewBox: `${x} ${y} ${width} ${height}` });
    for (const child of mark.marks) inner.append(nodeOf(child));
    return inner;
  }
  const { opacity } = mark;
  if (mark.kind === "raster") {
    const { x, y, width, height, image, smooth } = mark;
    const style = smooth ? undefined : "image-rendering:pixelated";
    const href = canvasOf(image).toDataURL();
    return node("image", { x, y, width, height, opacity, style, href, preserveAspectRatio: "none" });
  }
  if (mark.kind === "text") {
    const attributes = {
      transform: `translate(${mark.x} ${mark.y})${mark.turn ? ` rotate(${mark.turn})` : ""}`,
      dy: "0.35em",
      "font-size": mark.size ?? TEXT_SIZE,
      "font-weight": mark.bold ? 600 : undefined,
      "text-anchor": ANCHORS[mark.align ?? "start"],
      ...(mark.halo && { stroke: mark.halo, "stroke-width": 4, "paint-order": "stroke" }),
    };
    // XML cannot hold control characters at all.
    return node("text", { ...attributes, fill: mark.fill, opacity }, mark.text.replace(/\p{Cc}/gu, " "));
  }
  const stroke = {
    stroke: mark.stroke,
    "stroke-width": mark.strokeWidth,
    "stroke-dasharray": mark.dash?.join(" "),
  };
  return node("path", { d: outline(mark), fill: mark.fill ?? "none", opacity, ...stroke });
}

export function toSvg(marks: Mark[], { width, height }: Stage): string {
  const style = { "font-family": FONT, "stroke-linejoin": "round", "fill-rule": "evenodd" };
  const root = node("svg", { width, height, viewBox: `0 0 ${width} ${height}`, ...style });
  for (const mark of marks) root.append(nodeOf(mark));
  return new XMLSerializer().serializeToString(root);
}
