/** Lets a table or a formula that is too wide for its place try ever narrower forms. */

import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { formulas } from "./katex";

/** The first form, from 0 to `last`, in which the box does not overflow. Other content starts again at 0. */
export function useSqueeze(box: RefObject<HTMLElement | null>, content: unknown, last: number): number {
  const key = JSON.stringify([content, formulas.value.phase]);
  const [tried, setTried] = useState({ key, form: 0 });
  const form = tried.key === key ? tried.form : 0;
  useLayoutEffect(() => {
    const element = box.current as HTMLElement;
    const place = element.parentElement as HTMLElement;
    const width = place.clientWidth;
    const check = () => {
      const overflows = element.scrollWidth > element.clientWidth + 1;
      if (form > 0 && place.clientWidth > width) setTried({ key, form: 0 });
      else if (overflows && form < last) setTried({ key, form: form + 1 });
    };
    // Once every formula of the sheet is written, or each would have the page laid out for itself.
    queueMicrotask(() => element.isConnected && check());
    const observer = new ResizeObserver(check);
    for (const watched of [element, place]) observer.observe(watched);
    document.fonts.addEventListener("loadingdone", check);
    return () => {
      observer.disconnect();
      document.fonts.removeEventListener("loadingdone", check);
    };
  }, [key, form]);
  return form;
}

/** TeX breaks a line after a sign, but not within `\left(…\right)`, after a comma or between matrices. */
export function breakable(tex: string): string {
  const loosened = tex.replace(/(\\end\{bmatrix\}(?:\^\{\\top\})?|,\\quad|,\\ )(?!\^)/g, "$1\\allowbreak ");
  return loosened.replace(/\\(l|r)(?:eft|ight)\b/g, "\\Big$1");
}

/** The columns' numbers, dealt into this many tables, each of which starts with the first column. */
export function strips(columns: number, count: number): number[][] {
  const others = Array.from({ length: Math.max(0, columns - 1) }, (_, index) => index + 1);
  const edge = (strip: number) => Math.round((strip * others.length) / count);
  return Array.from({ length: count }, (_, strip) => [0, ...others.slice(edge(strip), edge(strip + 1))]);
}
