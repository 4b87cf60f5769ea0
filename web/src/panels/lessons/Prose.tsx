/** Draws a lesson's Markdown, which arrives as typed data (see teach/lessons/markdown.py). */

import type { LessonPage } from "../../generated/messages";
import { useLab } from "../../state/hooks";
import type { Lab } from "../../state/lab";
import { leaveFor, openPage, placeIn, turnTo } from "../../state/lesson";
import { readFragment } from "../../state/links";
import { separate } from "../../state/options";
import { Blocks, Spans } from "../../ui/Blocks";

type Phrase = LessonPage["title"][number];
type Passage = LessonPage["blocks"][number];

export function plain(spans: Phrase[]): string {
  return spans.map((span) => ("spans" in span ? plain(span.spans) : span.text)).join("");
}

export function Passages({ blocks }: { blocks: Passage[] }) {
  return (
    <>
      {blocks.map((block, index) => (
        <PassageView key={index} block={block} />
      ))}
    </>
  );
}

function PassageView({ block }: { block: Passage }) {
  if (block.kind === "formula") return <Blocks blocks={[block]} />;
  if (block.kind === "list") {
    const { start } = block;
    // Each item has its own number, since a lecture hides the earlier ones.
    const items = block.items.map((blocks, index) => (
      <li key={index} value={start === null ? undefined : start + index}>
        <Passages blocks={blocks} />
      </li>
    ));
    return start === null ? <ul>{items}</ul> : <ol start={start}>{items}</ol>;
  }
  if ("text" in block) return <pre>{block.text}</pre>;
  const Tag = block.kind === "heading" ? "h4" : "p";
  return (
    <Tag>
      <Phrases spans={block.spans} />
    </Tag>
  );
}

/** A formula of up to this much TeX is kept on one line. */
const SHORT = 30;

/** The stop or comma after a short formula. A browser would let it begin the next line. */
function stopAfter(span?: Phrase, next?: Phrase): string {
  if (span?.kind !== "math" || span.text.length > SHORT || next?.kind !== "text") return "";
  return /^[.,:;?，。：；？、]/.exec(next.text)?.[0] ?? "";
}

export function Phrases({ spans }: { spans: Phrase[] }) {
  return (
    <>
      {spans.map((span, index) => {
        const [taken, stop] = [stopAfter(spans[index - 1], span), stopAfter(span, spans[index + 1])];
        const rest = taken && span.kind === "text" ? { ...span, text: span.text.slice(1) } : span;
        return stop ? (
          <span key={index} class="unbroken">
            <PhraseView span={span} />
            {stop}
          </span>
        ) : (
          <PhraseView key={index} span={rest} />
        );
      })}
    </>
  );
}

function PhraseView({ span }: { span: Phrase }) {
  switch (span.kind) {
    case "image":
      return <img src={span.source} alt={span.text} />;
    case "code":
    case "listing":
      return <code>{span.text}</code>;
    case "link":
      return <Link href={span.href as string} spans={span.spans} />;
    case "emphasis":
      return (
        <em>
          <Phrases spans={span.spans} />
        </em>
      );
    default:
      return <Spans spans={[span]} />;
  }
}

function Link({ href, spans }: { href: string; spans: Phrase[] }) {
  const lab = useLab();
  const words = <Phrases spans={spans} />;
  if (!href.startsWith("#"))
    return (
      <a href={href} target="_blank" rel="noopener noreferrer">
        {words}
      </a>
    );
  const follow = destination(lab, href);
  const click = (event: Event) => {
    event.preventDefault(); // the address may be a host page's
    follow?.();
  };
  return follow ? (
    <a href={href} onClick={click}>
      {words}
    </a>
  ) : (
    words
  );
}

/** A link names a page, or a scene of its own, or else settings to lay over this page's. */
function destination(lab: Lab, href: string): (() => void) | undefined {
  const [options, scene] = separate(readFragment(href));
  const here = placeIn(lab.options.value);
  if (!here) return undefined;
  const there = placeIn({ lesson: here.lesson, ...options }) ?? here;
  const leaves = options.lesson ? options.lesson !== here.lesson : scene.data && !options.page;
  if (leaves && lab.hides("lessons")) return undefined;
  if (options.lesson || options.page) return () => turnTo(lab, there, scene);
  return leaves ? () => leaveFor(lab, scene) : () => openPage(lab, here, scene);
}
