/** A scene file is the scene's JSON and nothing else. Python checks it as it does any scene. */

import type { Draft, Scene } from "../generated/messages";
import { download } from "./download";
import type { Lab } from "./lab";

const SCENE_SUFFIX = ".melonlab.json";
/** Room for the largest table that can be opened, packed. */
const MOST_MEGABYTES = 128;

export function saveSceneFile(scene: Scene): void {
  const text = `${JSON.stringify(scene, null, 1)}\n`;
  download(`${scene.model}-${scene.data}${SCENE_SUFFIX}`, text, "application/json");
}

/** Nothing if the text is not JSON, or is the JSON of something else. */
export function parseScene(text: string): Draft | undefined {
  try {
    const draft = JSON.parse(text);
    return typeof (draft.data ?? draft.model ?? draft.table) === "string" || draft.version
      ? draft
      : undefined;
  } catch {
    return undefined;
  }
}

export async function openSceneFile(lab: Lab, file: File): Promise<void> {
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    lab.report({ key: "share.file_too_large", values: { limit: String(MOST_MEGABYTES) } });
    return;
  }
  const open = (draft?: Draft) =>
    draft ? lab.load(draft) : lab.report({ key: "error.not_a_scene", values: {} });
  await lab.during(file.text().then(parseScene).then(open));
}
