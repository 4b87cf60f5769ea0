/** The texts that put a scene somewhere else. */

import type { Lab } from "../../state/lab";
import { type Fields, writeFragment } from "../../state/links";

const FRAME_HEIGHT = { whole: 760, part: 520 };

export function linkTo(lab: Lab, fields: Fields): string {
  const { home } = lab.host.platform;
  const onSite = lab.host.hasAttribute("site") || !home;
  const page = onSite ? location.href.replace(/#.*/, "") : new URL("index.html", home as URL).href;
  return page + writeFragment(fields);
}

export function isOnDisk(link: string): boolean {
  return link.startsWith("file:");
}

function attributes(fields: Fields): string {
  const entities: Fields = { "&": "&amp;", '"': "&quot;", "<": "&lt;", "\n": "&#10;", "\r": "&#13;" };
  const escaped = (text: string) => text.replace(/[&"<\n\r]/g, (character) => entities[character]);
  return Object.entries(fields)
    .map(([name, text]) => `${name}="${escaped(text)}"`)
    .join(" ");
}

/** Nothing in the single file, which has no script to point at. */
export function scriptSnippet(lab: Lab, fields: Fields): string | null {
  const { home } = lab.host.platform;
  const script = home && `<script ${attributes({ src: new URL("melonlab.js", home).href })} defer></script>`;
  return script && `${script}\n<melon-lab ${attributes(fields)}></melon-lab>`;
}

export function frameSnippet(lab: Lab, fields: Fields): string {
  const frame = {
    title: lab.words.t("product.name"),
    width: "100%",
    height: String(fields.show ? FRAME_HEIGHT.part : FRAME_HEIGHT.whole),
    style: "border: 0",
    loading: "lazy",
    allow: "clipboard-write; fullscreen",
    src: linkTo(lab, fields),
  };
  return `<iframe ${attributes(frame)}></iframe>`;
}
