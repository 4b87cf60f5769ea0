/** The editor, whose pack is fetched when the first is shown. */

import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type * as pack from "../../editor";
import { noticeOf } from "../../engine/client";
import { evaluate, unpack } from "../../engine/pack";
import type { Platform } from "../../engine/platform";
import gallery from "../../generated/gallery.json";
import type { Notice } from "../../generated/messages";
import { useLab } from "../../state/hooks";
import { Button, Message } from "../../ui/widgets";

let loaded: typeof pack | undefined;

async function load(platform: Platform): Promise<void> {
  const files = await unpack(await platform.pack("editor"));
  loaded ??= evaluate<typeof pack>("editor.js", files.get("editor.js"));
}

// A function, since the first use of a locale is slow enough to delay the page's start.
const tooLong = () => ({
  key: "error.code_too_long",
  values: { limit: gallery.longestCode.toLocaleString("en") },
});

interface Props {
  text: string;
  label: string;
  faultyLine: number | null;
  onEdit(text: string): void;
  onRun(): void;
  editor: RefObject<pack.Editor | null>;
}

export function Editor(props: Props) {
  const lab = useLab();
  const { t } = lab.words;
  const { text, label, faultyLine, editor } = props;
  const parent = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  latest.current = props;
  const [ready, setReady] = useState(loaded !== undefined);
  const [problem, setProblem] = useState<Notice | null>(null);
  const fetchPack = () => {
    setProblem(null);
    lab.during(load(lab.host.platform)).then(
      () => setReady(true),
      (error) => setProblem(noticeOf(error)),
    );
  };
  useEffect(() => void (ready || fetchPack()), []);
  useLayoutEffect(() => {
    const made = loaded?.createEditor({
      parent: parent.current as HTMLElement,
      text,
      longest: gallery.longestCode,
      onEdit: (edited) => {
        setProblem(null);
        latest.current.onEdit(edited);
      },
      onTooLong: () => setProblem(tooLong()),
      onRun: () => latest.current.onRun(),
    });
    editor.current = made ?? null;
    return () => made?.destroy();
  }, [ready]);
  useLayoutEffect(() => editor.current?.show(text), [text]);
  useLayoutEffect(() => editor.current?.markError(faultyLine), [faultyLine, ready]);
  useLayoutEffect(() => editor.current?.name(label, t("editor.keys")), [label, ready]);
  return (
    <>
      <div ref={parent} class="editor" hidden={!ready} />
      {!ready && <pre class="editor">{text}</pre>}
      <Message notice={problem}>{!ready && <Button label={t("action.retry")} onClick={fetchPack} />}</Message>
    </>
  );
}
