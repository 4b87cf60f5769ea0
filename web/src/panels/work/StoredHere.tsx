/** How much this browser holds, and the way to clear all of it. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { useLab } from "../../state/hooks";
import { clearStorage, keptTableIds, storageChanges } from "../../state/storage";
import { Button } from "../../ui/widgets";

export function StoredHere() {
  const lab = useLab();
  const { t } = lab.words;
  const count = useSignal<number | "denied" | null>(null);
  useEffect(() => {
    void keptTableIds().then((ids) => (count.value = ids?.length ?? "denied"));
  }, [storageChanges.value]);
  const asking = useSignal(false);
  const clear = async () => {
    asking.value = false;
    lab.host.reset();
    await lab.fit.idle();
    [lab.notes.value, lab.drafts.all.value] = [{}, {}];
    lab.forgetPast();
    await clearStorage();
  };
  return (
    <section class="share-column">
      <h3>{t("share.stored")}</h3>
      <p class="remark">{t("share.stored.about")}</p>
      <div class="toolbar">
        <Button
          label={t(asking.value ? "share.stored.cancel" : "share.stored.clear")}
          onClick={() => (asking.value = !asking.value)}
        />
        {asking.value && (
          <Button label={t("share.stored.confirm")} class="danger" onClick={() => lab.during(clear())} />
        )}
        <span role="status">
          {count.value === "denied" && t("share.stored.none")}
          {typeof count.value === "number" && t("share.stored.tables", { count: count.value })}
        </span>
      </div>
    </section>
  );
}
