/** Scene files, the offline copy, and the work stored in this browser. */

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { MelonLabElement } from "../../element";
import { noticeOf } from "../../engine/client";
import { offlineCopy } from "../../engine/runtime";
import type { Notice, Scene } from "../../generated/messages";
import { download } from "../../state/download";
import { useLab } from "../../state/hooks";
import { openSceneFile, saveSceneFile } from "../../state/scene-file";
import { clearStorage, countTables } from "../../state/storage";
import { FileButton } from "../FileButton";
import { Message } from "../widgets";

function Section({ name, children }: { name: string; children: ComponentChildren }) {
  const { t } = useLab().words;
  return (
    <section class="share-column">
      <h3>{t(`share.${name}`)}</h3>
      <p class="remark">{t(`share.${name}.about`)}</p>
      {children}
    </section>
  );
}

export function Files({ scene }: { scene?: Scene }) {
  return (
    <div class="share-files">
      {scene?.table && <Message notice={{ key: "share.file_holds_table", values: {} }} quiet />}
      <SceneFile scene={scene} />
      <OfflineCopy scene={scene} />
      <StoredWork />
    </div>
  );
}

function SceneFile({ scene }: { scene?: Scene }) {
  const lab = useLab();
  const { t } = lab.words;
  const open = (file: File) => {
    void openSceneFile(lab, file);
    lab.dialog.value = null;
  };
  return (
    <Section name="scene_file">
      <div class="toolbar">
        <button type="button" class="primary" disabled={!scene} onClick={() => scene && saveSceneFile(scene)}>
          {t("share.scene_file.save")}
        </button>
        <FileButton label={t("share.scene_file.open")} accept=".json" onFile={open} />
      </div>
    </Section>
  );
}

function OfflineCopy({ scene }: { scene?: Scene }) {
  const { t } = useLab().words;
  const busy = useSignal(false);
  const problem = useSignal<Notice | null>(null);
  const save = async (name: string, sceneJson: string | null) => {
    [busy.value, problem.value] = [true, null];
    try {
      download(name, await offlineCopy(sceneJson));
    } catch (error) {
      problem.value = noticeOf(error);
    }
    busy.value = false;
  };
  return (
    <Section name="offline">
      <div class="toolbar">
        <button
          type="button"
          disabled={busy.value || !scene}
          onClick={() => save(`melonlab-${scene?.model}-${scene?.data}.html`, JSON.stringify(scene))}
        >
          {t("share.offline.with_scene")}
        </button>
        <button type="button" disabled={busy.value} onClick={() => save("melonlab.html", null)}>
          {t("share.offline.plain")}
        </button>
        {busy.value && <progress aria-label={t("share.offline.packing")} />}
      </div>
      <Message notice={problem.value} />
    </Section>
  );
}

function StoredWork() {
  const lab = useLab();
  const { t } = lab.words;
  const state = useSignal("");
  const count = async () => {
    const tables = await countTables();
    state.value = tables === undefined ? t("share.stored.none") : t("share.stored.tables", { count: tables });
  };
  useEffect(() => void count(), []);
  const asking = useSignal(false);
  const clear = async () => {
    asking.value = false;
    (lab.host as MelonLabElement).reset();
    await clearStorage();
    await count();
  };
  return (
    <Section name="stored">
      <div class="toolbar">
        <button type="button" onClick={() => (asking.value = !asking.value)}>
          {t(asking.value ? "share.stored.cancel" : "share.stored.clear")}
        </button>
        {asking.value && (
          <button type="button" class="primary" onClick={clear}>
            {t("share.stored.confirm")}
          </button>
        )}
        <span role="status">{state.value}</span>
      </div>
    </Section>
  );
}
