/** A table typed or pasted as text. The box stays open until the text has been read. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useLab } from "../../state/hooks";
import { Button, Dialog, Message } from "../../ui/widgets";
import type { Opener } from "./opener";

const EXAMPLE = "x1 x2 y\n1 0.5 1\n0 2 0";

export function PasteBox({ opener }: { opener: Opener }) {
  const lab = useLab();
  const { t } = lab.words;
  const { draft, typing } = opener;
  const box = useRef<HTMLTextAreaElement>(null);
  const [tried, setTried] = useState<string>();
  useLayoutEffect(() => box.current?.focus(), []);
  const read = () => {
    setTried(opener.draft);
    void opener.openPasted(opener.draft);
  };
  return (
    <Dialog title={t("data.paste.title")} onClose={() => (typing.value = false)}>
      <p class="remark">{t("data.paste.help")}</p>
      <textarea
        ref={box}
        class="paste-box"
        rows={12}
        wrap="off"
        aria-label={t("data.paste.title")}
        placeholder={EXAMPLE}
        spellcheck={false}
        autocapitalize="off"
        value={draft}
        onInput={(event) => (opener.draft = event.currentTarget.value)}
      />
      <Message notice={tried === draft ? lab.fit.problem.value : null} />
      <div class="toolbar">
        <Button
          label={t("data.paste.use")}
          class="primary"
          disabled={draft.trim() === ""}
          aria-busy={lab.reading.value !== null}
          onClick={read}
        />
      </div>
    </Dialog>
  );
}
