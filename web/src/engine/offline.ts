import page from "../../index.html";
import icon from "../../public/icon.svg";
import { download } from "./download";
import { dataUrl } from "./pack";
import { singleFile } from "./single-file";

/** The whole of MelonLab as one HTML file that opens on this scene. Rejects with a RuntimeFailure. */
export async function offlineCopy(sceneJson: string | null): Promise<Blob> {
  const embed = async (name: string) => [name, await dataUrl(await download(name), "application/gzip")];
  const packs = Object.fromEntries(await Promise.all(Object.keys(PACKS).map(embed)));
  const script = `(${MELONLAB_SCRIPT})();\n`;
  return new Blob([singleFile({ page, icon, script, packs, sceneJson })], { type: "text/html" });
}
