/** Draws the blocks of a worked step (see worked/document.py). */

import { useSignal } from "@preact/signals";
import { createContext, Fragment, type FunctionComponent } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import type {
  Details,
  Formula,
  Grid,
  GridRow,
  Inset,
  Paragraph,
  Pseudocode,
  Span,
} from "../generated/messages";
import { useLab } from "../state/hooks";
import type { Lab } from "../state/lab";
import { addStyles } from "../styles";
import { formulas, loadKatex } from "./katex";
import { breakable, strips, useSqueeze } from "./squeezing";
import { Button, Message } from "./widgets";

addStyles(".formula-failure ~ .formula-failure { display: none; }"); // once is enough for a sheet

export type Block = Paragraph | Formula | Grid | Details | Pseudocode | Inset;

/** The figures that documents and lessons may name. */
export type Insets = Record<string, FunctionComponent<{ data: never }>>;
export const InsetsContext = createContext<Insets>({});

function Tex({ tex }: { tex: string }) {
  const element = useRef<HTMLSpanElement>(null);
  const lab = useLab();
  const state = formulas.value;
  useLayoutEffect(() => {
    if (state.phase === "unasked") askForKatex(lab);
    if (state.phase !== "ready") return;
    const span = element.current as HTMLSpanElement;
    // Not `render`, which refuses to work in a host page that has no doctype.
    span.innerHTML = state.katex.renderToString(tex, {
      macros: { "\\tagged": "\\htmlData{tag=#1}{#2}" },
      trust: ({ command }) => command === "\\htmlData",
      strict: "ignore",
      throwOnError: false,
    });
  }, [tex, state]);
  return state.phase === "failed" ? <span key="missing">[…]</span> : <span ref={element} />;
}

/** Whoever waits for KaTeX learns of a failure from `formulas`. */
const askForKatex = (lab: Lab) => void loadKatex(lab.host.platform).catch(() => {});

function FormulaFailure() {
  const lab = useLab();
  if (formulas.value.phase !== "failed") return null;
  return (
    <div class="formula-failure">
      <Message notice={{ key: "formulas.failed", values: {} }}>
        <Button label={lab.words.t("action.retry")} onClick={() => askForKatex(lab)} />
      </Message>
    </div>
  );
}

/** `\htmlData` splits its argument at commas, so tags in formulas carry semicolons instead. */
function tagSafe(tex: string): string {
  return tex.replace(/\\tagged\{[^}]*\}/g, (marker) => marker.replaceAll(",", ";"));
}

export function Spans({ spans }: { spans: Span[] }) {
  return (
    <>
      {spans.map(({ kind, text, tag }, index) => (
        <span key={index} class={kind === "strong" ? "strong" : undefined} data-tag={tag}>
          {kind === "math" ? <Tex tex={tagSafe(text)} /> : text}
        </span>
      ))}
    </>
  );
}

export function Blocks({ blocks }: { blocks: Block[] }) {
  return (
    <>
      {blocks.some(({ kind }) => kind !== "pseudocode") && <FormulaFailure />}
      {blocks.map((block, index) => (
        <Fragment key={`${index}${block.kind}`}>
          {block.answers && <hr class="answer-follows" hidden />}
          <BlockView block={block} />
        </Fragment>
      ))}
    </>
  );
}

function BlockView({ block }: { block: Block }) {
  switch (block.kind) {
    case "formula":
      return <FormulaView parts={block.parts} />;
    case "grid":
      return <GridView grid={block} />;
    case "details":
      return <Folded details={block} />;
    case "pseudocode":
      return (
        <ol class="pseudocode">
          {block.lines.map(({ indent, spans, current }, index) => (
            <li key={index} aria-current={current ? "step" : undefined}>
              <span style={{ paddingLeft: `${0.8 * indent}em` }}>
                <Spans spans={spans} />
              </span>
            </li>
          ))}
        </ol>
      );
    case "inset":
      return <InsetView name={block.name} data={block.data} />;
    default: {
      const Tag = block.kind === "heading" ? "h4" : "p";
      return (
        <Tag class={block.kind} data-block={block.id}>
          <Spans spans={block.spans} />
        </Tag>
      );
    }
  }
}

export function InsetView({ name, data }: { name: string; data?: unknown }) {
  const View = useContext(InsetsContext)[name];
  return View ? <View data={data as never} /> : null;
}

function Folded({ details }: { details: Details }) {
  const open = useSignal(false);
  return (
    <details onToggle={(event) => (open.value = event.currentTarget.open)}>
      <summary>
        <Spans spans={details.summary} />
      </summary>
      {open.value && <Blocks blocks={details.blocks} />}
    </details>
  );
}

function FormulaView({ parts }: { parts: string[] }) {
  const box = useRef<HTMLDivElement>(null);
  const squeezed = useSqueeze(box, parts, 1) > 0;
  return (
    <div ref={box} class="formula">
      {parts.map(tagSafe).map((part, index) => (
        <Tex key={index} tex={`\\displaystyle ${index ? "{}=" : ""} ${squeezed ? breakable(part) : part}`} />
      ))}
    </div>
  );
}

/** A table that is too wide closes up, then is dealt into strips, and at last breaks its words. */
function GridView({ grid }: { grid: Grid }) {
  const box = useRef<HTMLDivElement>(null);
  const width = Math.max(2, grid.header.length, ...grid.rows.map(({ cells }) => cells.length));
  const form = useSqueeze(box, [grid.header, grid.rows.map(({ cells }) => cells)], width);
  const dealt = strips(width, Math.min(Math.max(form, 1), width - 1));
  const classes = `scrolls ${form > 0 ? "tight" : ""} ${form === width ? "cramped" : ""}`;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a table that scrolls must be reachable by keyboard
    <div ref={box} class={classes} tabIndex={0}>
      {dealt.map((columns, index) => (
        <Table key={index} grid={stripOf(grid, columns, index === dealt.length - 1)} />
      ))}
    </div>
  );
}

/** The last strip has the deciding column, so the bars and the rows' working go with it. */
function stripOf(grid: Grid, columns: number[], last: boolean): Grid {
  const kept = (cells: Span[][]) => cells.filter((_, column) => columns.includes(column));
  const rows = grid.rows.map(({ cells, bar, details, ...row }) => ({
    ...row,
    ...(last && { bar, details }),
    cells: kept(cells),
  }));
  return { ...grid, header: kept(grid.header), rows };
}

function Table({ grid }: { grid: Grid }) {
  const { t } = useLab().words;
  const opens = grid.rows.some(({ details }) => details?.length);
  return (
    <table class="grid">
      {grid.header.length > 0 && (
        <thead>
          <tr>
            {opens && <td />}
            {grid.header.map((spans, index) => {
              const Cell = spans.length > 0 ? "th" : "td";
              return (
                <Cell key={index}>
                  <Spans spans={spans} />
                  {/* Not every screen reader takes a header's name from MathML. */}
                  {spans.length > 0 && spans.every(({ kind }) => kind === "math") && (
                    <span class="unseen">{t("worked.column", { number: index + 1 })}</span>
                  )}
                </Cell>
              );
            })}
          </tr>
        </thead>
      )}
      <tbody>
        {grid.rows.map((row, index) => (
          <Row key={index} row={row} opens={opens} />
        ))}
      </tbody>
    </table>
  );
}

function Row({ row, opens }: { row: GridRow; opens: boolean }) {
  const { t } = useLab().words;
  const open = useSignal(false);
  const { cells, tag, chosen, bar, details = [] } = row;
  const toggle = details.length > 0 ? () => (open.value = !open.value) : undefined;
  return (
    <>
      <tr class={`${chosen ? "chosen" : ""} ${toggle ? "opens" : ""}`} data-tag={tag} onClick={toggle}>
        {opens && (
          <td class="opener">
            {toggle && <button type="button" aria-expanded={open.value} aria-label={t("worked.open_row")} />}
          </td>
        )}
        {cells.map((spans, index) => {
          const barred = bar !== undefined && index === cells.length - 1;
          return (
            <td
              key={index}
              class={barred ? "bar" : undefined}
              style={barred ? { "--bar": `${100 * bar}%` } : undefined}
            >
              <Spans spans={spans} />
            </td>
          );
        })}
      </tr>
      {open.value && toggle && (
        <tr class="opened">
          <td colSpan={cells.length + 1}>
            <div>
              <Blocks blocks={details} />
            </div>
          </td>
        </tr>
      )}
    </>
  );
}
