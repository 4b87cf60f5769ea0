/** The end of a fit: what was learnt, how well it does, and the ways into its steps. */

import { useLayoutEffect } from "preact/hooks";
import { useLab, useStream } from "../state/hooks";
import { addStyles } from "../styles";
import { Sheet } from "../ui/Sheet";
import { Button, Message } from "../ui/widgets";
import { Remark } from "./Remark";
import styles from "./result.css";

addStyles(styles);

interface Props {
  steerable: boolean;
  /** Told whether there is anything of this fit to read yet. */
  onWritten?: (written: boolean) => void;
}

export function ResultSheet({ steerable, onWritten }: Props) {
  const lab = useLab();
  const { t } = lab.words;
  const [lang, fit] = [lab.lang.value, lab.fit.setup.value.ids.fit];
  const { value: result, error, running } = useStream("scene.result", { lang });
  const written = result?.fit === fit || !running;
  useLayoutEffect(() => {
    onWritten?.(written);
    return () => onWritten?.(false);
  }, [written]);
  useLayoutEffect(() => {
    lab.resultShown.value = true;
    return () => (lab.resultShown.value = false);
  }, []);
  const offers = lab.frame?.notices.filter(({ values }) => values.offer) ?? [];
  if (!result) return error ? <Message notice={error} /> : <p class="empty">{t("evaluate.working")}</p>;
  return (
    <div class="fit-result" aria-busy={result.fit !== fit}>
      <Sheet document={result.document}>
        {steerable && (
          <div class="ways-in">
            <Button label={t("result.from_start")} class="primary" onClick={() => lab.goTo(0)} />
            {!lab.frame?.keeps_step && (
              <Button label={t("result.last_step")} onClick={() => lab.goTo(lab.frame?.timeline.step ?? 0)} />
            )}
          </div>
        )}
      </Sheet>
      {offers.map((notice) => (
        <Remark key={notice.key} notice={notice} />
      ))}
    </div>
  );
}

/** Offered at the last step. A timeline that goes on for ever has no other way back. */
export function ToResult() {
  const lab = useLab();
  const timeline = lab.frame?.timeline;
  if (!timeline || lab.scene.step !== timeline.last || lab.options.value.lesson || lab.player.playing.value)
    return null;
  return <Button label={lab.words.t("result.show")} onClick={() => lab.goTo(null)} />;
}
