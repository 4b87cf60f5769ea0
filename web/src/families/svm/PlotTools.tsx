/** Below the plot: the pair of classes on show, and the SVM in a line, or its contest with one's own. */

import { useMemo } from "preact/hooks";
import type { SvmPicture } from "../../generated/messages";
import { useLab, useLitRows } from "../../state/hooks";
import { SettingChoice } from "../../ui/Control";
import { brief } from "../../words";
import { hasOwnLine, OwnLineButton, Reveal, Scoreboard } from "./OwnLine";
import { svmName } from "./shown";

export function PlotTools({ picture }: { picture: SvmPicture }) {
  const lab = useLab();
  const { t } = lab.words;
  const { pairs, own, obstacle, alone, epsilon, scaled, unscaled } = picture;
  const { data } = lab;
  const shown = pairs.length > 1 && alone ? pairs[picture.svm] : undefined;
  // The classes that this SVM knows nothing of fade.
  const known = (row: number) => shown?.includes(data.outcomes[row] as number);
  useLitRows(useMemo(() => shown && [...data.outcomes.keys()].filter(known), [shown?.join(), data]));

  const facts = [t("svm.support_count", { count: picture.support.length })];
  const measures = ({ w, width }: Pick<SvmPicture, "w" | "width">) => [
    ...(w && w.length <= 3 ? [`w = (${Array.from(w, (value) => brief(value)).join(", ")})`] : []),
    ...(epsilon === null && width !== null ? [`${t("svm.margin_width")} ${brief(width)}`] : []),
  ];
  const inUnits = (key: string, said: string[]) => (said.length ? [t(key, { facts: said.join(", ") })] : []);
  if (alone) facts.push(...(scaled ? inUnits("svm.units.scaled", measures(picture)) : measures(picture)));
  if (alone && unscaled) facts.push(...inUnits("svm.units.table", measures(unscaled)));
  const options = pairs.map((pair, index): [number | null, string] => [index, svmName(lab, pair)]);
  return (
    <>
      {pairs.length > 1 && (
        <SettingChoice
          name="pair"
          options={[[null, t("svm.all_classes")], ...options]}
          value={alone ? picture.svm : null}
        />
      )}
      <OwnLineButton picture={picture} />
      {own && <Reveal />}
      {own && <Scoreboard own={own} picture={picture} />}
      {obstacle && hasOwnLine(lab) && <span class="remark">{t(`svm.own.obstacle.${obstacle}`)}</span>}
      {/* The choice of axes needs the room more. */}
      {!own && (data.plot?.choices.length ?? 0) <= 2 && (
        <span class={`remark svm-facts ${alone && unscaled ? "both-units" : ""}`}>
          {(picture.support.length > 0 ? facts : []).map((fact, at) => (
            <span key={at}>{fact}</span>
          ))}
        </span>
      )}
    </>
  );
}
