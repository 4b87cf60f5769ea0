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
    const items = block.items.map((blocks, index) => (
      <li key={index}>
        <Passages blocks={blocks} />
      </li>
    ));
    return block.start === null ? <ul>{items}</ul> : <ol start={block.start}>{items}</ol>;
  }
  if ("text" in block) return <pre>{block.text}</pre>;
  const Tag = block.kind === "heading" ? "h4" : "p";
  return (
    <Tag>
      <Phrases spans={block.spans} />
    </Tag>
  );
}

export function Phrases({ spans }: { spans: Phrase[] }) {
  return (
    <>
      {spans.map((span, index) => (
        <PhraseView key={index} span={span} />
      ))}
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
