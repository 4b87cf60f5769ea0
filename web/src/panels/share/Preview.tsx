/** What the reader will get: a real lab, drawn small. */

import { useSignal } from "@preact/signals";
import { createElement } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { MelonLabElement } from "../../element";
import type { Scene } from "../../generated/messages";
import { useLab } from "../../state/hooks";
import { type Fields, fingerprint } from "../../state/links";

/** The width in pixels of the page that it is imagined in. */
const WIDTH = { whole: 1200, part: 760 };

export function Preview({ scene, options }: { scene: Scene; options: Fields }) {
  const lab = useLab();
  const box = useRef<HTMLDivElement>(null);
  const size = useSignal({ room: 0, height: 0 });
  const inner = () => box.current?.firstElementChild as MelonLabElement;
  useLayoutEffect(() => {
    inner().scene = scene;
  }, [fingerprint(scene)]);
  useLayoutEffect(() => {
    const [outer, element] = [box.current as HTMLElement, inner()];
    const observer = new ResizeObserver(() => {
      size.value = { room: outer.clientWidth, height: element.offsetHeight };
    });
    observer.observe(outer);
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  const width = options.show ? WIDTH.part : WIDTH.whole;
  const scale = Math.min(1, size.value.room / width);
  const style = { width: `${width}px`, transform: `scale(${scale})` };
  const { lang = lab.lang.value, show, hide, lock } = options;
  return (
    <figure class="preview">
      <figcaption>{lab.words.t("share.preview")}</figcaption>
      <div ref={box} inert style={{ height: `${Math.ceil(scale * size.value.height)}px` }}>
        {createElement("melon-lab", { lang, show, hide, lock, theme: lab.scheme.value, style })}
      </div>
    </figure>
  );
}
