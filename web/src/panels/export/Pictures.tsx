/** The figures on screen, each with the buttons that save it. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { useLab } from "../../state/hooks";
import { figuresOnScreen, SaveButtons } from "../../ui/FigureTools";

export function Pictures() {
  const lab = useLab();
  const figures = lab.fit.busy.value ? null : figuresOnScreen(lab);
  if (!figures?.length)
    return <p class="empty">{lab.words.t(figures ? "export.pictures.none" : "export.working")}</p>;
  return (
    <ul class="export-pictures">
      {figures.map(([canvas, figure], at) => (
        <li key={at} data-picture={figure.name}>
          <Thumbnail of={canvas} />
          <div class="toolbar">
            <SaveButtons {...figure} />
          </div>
        </li>
      ))}
    </ul>
  );
}

function Thumbnail({ of }: { of: HTMLCanvasElement }) {
  const copy = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    // A figure is painted in the frame after it is drawn.
    const frame = requestAnimationFrame(() => {
      if (copy.current) Object.assign(copy.current, { width: of.width, height: of.height });
      copy.current?.getContext("2d")?.drawImage(of, 0, 0);
    });
    return () => cancelAnimationFrame(frame);
  });
  return <canvas ref={copy} role="img" aria-label={of.getAttribute("aria-label") ?? ""} />;
}
