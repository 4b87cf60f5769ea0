/** With several classes, most pictures are of one machine: these say which. */

import type { SvmPicture } from "../../generated/messages";
import { useLab } from "../../state/hooks";
import type { Lab } from "../../state/lab";

/** Changes when the machine on show does, but not with the step. */
export function machineKey(lab: Lab, picture: SvmPicture, ...more: unknown[]): string {
  return JSON.stringify([lab.fitKey.value, picture.machine, more]);
}

export function machineName({ data, words }: Lab, pair: readonly number[]): string {
  const [positive = "", negative = ""] = pair.map((index) => words.name(data.classes[index] ?? ""));
  return words.t("svm.against", { positive, negative });
}

export function MachineName({ picture }: { picture: SvmPicture }) {
  const lab = useLab();
  const pair = picture.pairs[picture.machine];
  return pair && picture.pairs.length > 1 ? <b class="svm-machine">{machineName(lab, pair)}</b> : null;
}
