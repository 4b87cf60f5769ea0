/** What the reader will get: a real lab, drawn small. */

import { useSignal } from "@preact/signals";
import { createElement } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Draft } from "../../generated/messages";
import { useLab } from "../../state/hooks";
import type { Host } from "../../state/lab";

/** The width in pixels of the page that it is imagined in. */
const WIDTH = { whole: 1200, part: 760 };

export function Preview({ work: { options = {}, ...scene } }: { work: Draft }) {
  const lab = useLab();
  const box = useRef<HTMLDivElement>(null);
  const size = useSignal({ room: 0, height: 0 });
  const inner = () => box.current?.firstElementChild as Host;
  useLayoutEffect(() => {
    inner().scene = scene;
  }, [JSON.stringify(scene)]);
  useLayoutEffect(() => {
    const [outer, element] = [box.current as HTMLElement, inner()];
    const observer = new ResizeObserver(() => {
      size.value = { room: outer.clientWidth, height: element.offsetHeight };
    });
    // Its events are not the host page's business.
    outer.addEventListener("melonlab-change", (event) => event.stopPropagation());
    observer.observe(outer);
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  const width = options.show ? WIDTH.part : WIDTH.whole;
  const scale = Math.min(1, size.value.room / width);
  const style = { width: `${width}px`, transform: `scale(${scale})` };
  const { lang = lab.lang.value, layout, show, hide, lock, lesson, page } = options;
  return (
    <figure class="preview">
      <figcaption>{lab.words.t("share.preview")}</figcaption>
      <div ref={box} style={{ height: `${Math.ceil(scale * size.value.height)}px` }}>
        {createElement("melon-lab", {
          platform: lab.host.platform,
          inert: true,
          lang,
          layout,
          show,
          hide,
          lock,
          lesson,
          page,
          theme: lab.theme.dark ? "dark" : "light",
          style,
        })}
      </div>
    </figure>
  );
}
