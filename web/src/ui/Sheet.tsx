/** A document, under its question, with its tagged terms alive and its pseudocode on request. */

import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Document } from "../generated/messages";
import { useLab } from "../state/hooks";
import { type Block, Blocks, Spans } from "./Blocks";
import { TermColors } from "./TermColors";

function tagOf(target: EventTarget | null): string | null {
  return (target as Element).closest<HTMLElement>("[data-tag]")?.dataset.tag?.replaceAll(";", ",") ?? null;
}

export function Sheet({ document, children }: { document: Document; children?: ComponentChildren }) {
  const lab = useLab();
  const sheet = useRef<HTMLElement>(null);
  useEffect(
    () =>
      lab.lit.subscribe((lit) => {
        for (const term of sheet.current?.querySelectorAll("[data-tag]") ?? []) {
          term.toggleAttribute("data-lit", lit.has(tagOf(term) ?? ""));
        }
      }),
    [document],
  );
  const code = document.blocks.filter(({ kind }) => kind === "pseudocode");
  const choose = (event: MouseEvent) => {
    const tag = tagOf(event.target);
    if (tag && !(event.target as Element).closest(".opens, summary, button")) lab.choose(tag);
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the keyboard chooses the same things on the figures
    <article
      ref={sheet}
      class="sheet"
      // Not on pointerover, which also comes when a line moves under a resting pointer.
      onPointerMove={(event) => {
        if (!(event.target instanceof HTMLCanvasElement)) lab.hover.value = tagOf(event.target);
      }}
      onPointerLeave={() => (lab.hover.value = null)}
      onClick={(event) => !(event.target instanceof HTMLCanvasElement) && choose(event)}
    >
      <TermColors ringed={document.ringed} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a wide formula scrolls, by keyboard too */}
      <div class="working" tabIndex={0}>
        <div class="sheet-head">
          <h3>
            <Spans spans={document.question.length > 0 ? document.question : document.title} />
          </h3>
          {children}
        </div>
        <Blocks blocks={document.blocks.filter(({ kind }) => kind !== "pseudocode")} />
      </div>
      {code.length > 0 && <Code blocks={code} />}
    </article>
  );
}

function Code({ blocks }: { blocks: Block[] }) {
  const lab = useLab();
  const open = Boolean(lab.notes.value.pseudocode);
  const toggle = (event: Event) => {
    event.preventDefault();
    lab.note("pseudocode", open ? undefined : true);
  };
  return (
    <details class="code" open={open}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: a summary is a button already */}
      <summary onClick={toggle}>{lab.words.t("worked.pseudocode")}</summary>
      {open && <Blocks blocks={blocks} />}
    </details>
  );
}
