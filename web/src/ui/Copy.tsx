/** A button that copies a text, and says so. */

import { useState } from "preact/hooks";
import { useLab } from "../state/hooks";
import { Button, Message } from "./widgets";

export function Copy({ text }: { text?: string }) {
  const { t } = useLab().words;
  const [tried, setTried] = useState<{ text?: string; copied: boolean }>();
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text ?? "");
      setTried({ text, copied: true });
    } catch {
      setTried({ text, copied: false });
    }
  };
  const copied = tried?.text === text ? tried?.copied : undefined;
  return (
    <>
      <Button
        label={t(copied ? "export.copied" : "export.copy")}
        disabled={!text}
        onClick={copy}
        aria-live="polite"
      />
      {copied === false && <Message notice={{ key: "export.copy_refused", values: {} }} />}
    </>
  );
}
