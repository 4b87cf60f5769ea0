/** Documents as they go on paper: light whatever the theme, with their figures, and nothing to click. */

import { signal } from "@preact/signals";
import { type ComponentChildren, render } from "preact";
import { useMemo } from "preact/hooks";
import { INSETS } from "../../families";
import { cssVariables, LIGHT } from "../../figures/theme";
import type { Document } from "../../generated/messages";
import { LabContext, useLab } from "../../state/hooks";
import type { Lab } from "../../state/lab";
import { allStyles } from "../../styles";
import { Blocks, InsetsContext, Spans } from "../../ui/Blocks";
import { katexStyles, loadKatex } from "../../ui/katex";
import { languageTag } from "../../words";

const PAGE_WIDTH = "174mm";
/** Canvases are painted as large as they look, so enlarging them off screen makes them sharp in print. */
const SHARPNESS = 3;

/** The same lab, as figures on paper should see it. */
function onPaper(lab: Lab): Lab {
  const fixed = {
    theme: LIGHT,
    presenting: signal(false),
    hover: signal(null),
    lit: signal(new Set()),
    locks: () => true,
  };
  return Object.create(lab, Object.getOwnPropertyDescriptors(fixed));
}

/** The children follow the first document. */
export function Paper({ documents, children }: { documents: Document[]; children?: ComponentChildren }) {
  const lab = useLab();
  const paperLab = useMemo(() => onPaper(lab), [lab]);
  return (
    <LabContext.Provider value={paperLab}>
      <article class="paper">
        {documents.map(({ title, blocks }, place) => (
          <section key={place} class="working">
            <h3>
              <Spans spans={title} />
            </h3>
            <Blocks blocks={blocks} />
            {place === 0 && children}
          </section>
        ))}
      </article>
    </LabContext.Provider>
  );
}

let clearLast = () => {};

/** Opens the browser's print dialog on these pages alone. */
export async function printPages(lab: Lab, pages: ComponentChildren): Promise<void> {
  await loadKatex(lab.host.platform);
  clearLast();
  const host = document.body.appendChild(document.createElement("melonlab-printout"));
  const root = host.attachShadow({ mode: "open" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`
    melonlab-printout { display: block; width: ${PAGE_WIDTH} }
    @media screen { melonlab-printout { position: fixed; top: 0; right: 1000%; scale: ${SHARPNESS}; visibility: hidden } }
    @page { size: A4; margin: 14mm 18mm 16mm }
    @media print {
      html, body { all: unset !important; display: block !important; color-scheme: light !important }
      body > :not(melonlab-printout) { display: none !important }
    }`);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  clearLast = () => {
    render(null, root);
    host.remove();
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((other) => other !== sheet);
  };
  render(
    <LabContext.Provider value={lab}>
      <style>{allStyles()}</style>
      <style>{katexStyles}</style>
      <div class="lab printing" inert lang={languageTag(lab.lang.value)} style={cssVariables(LIGHT)}>
        <InsetsContext.Provider value={INSETS}>{pages}</InsetsContext.Provider>
      </div>
    </LabContext.Provider>,
    root,
  );
  // Formulas are set, then figures are measured, then they are painted.
  for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
  await document.fonts.ready;
  addEventListener("afterprint", clearLast, { once: true });
  print();
}

/** Pages come apart, so each says whose it is. A browser repeats a table's head on every page. */
function Headed({ documents }: { documents: Document[] }) {
  const { title = [], blocks = [] } = documents[0] ?? {};
  const whose = blocks.flatMap((block) =>
    block.kind === "paragraph" && block.id === "running" ? block.spans : [],
  );
  return (
    <div class="headed">
      <header>
        <p>
          <span>
            <Spans spans={title} />
          </span>
          <span>
            <Spans spans={whose} />
          </span>
        </p>
      </header>
      <Paper documents={documents} />
    </div>
  );
}

/** Each begins a new page. */
export function printSheets(lab: Lab, sheets: Document[][]): Promise<void> {
  return printPages(
    lab,
    sheets.map((documents, index) => <Headed key={index} documents={documents} />),
  );
}
