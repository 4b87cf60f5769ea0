/** Below the plot: the pair of classes on show, and the machine in a line. */

import { useEffect } from "preact/hooks";
import type { SvmPicture } from "../../generated/messages";
import { Select } from "../../panels/widgets";
import { useLab } from "../../state/hooks";
import { brief } from "../../state/words";
import { machineName } from "./machine";

export function PlotTools({ picture }: { picture: SvmPicture }) {
  const lab = useLab();
  const { t } = lab.words;
  const { pairs, alone, w, width, epsilon } = picture;
  const { data } = lab;
  const shown = pairs.length > 1 && alone ? pairs[picture.machine] : undefined;
  // The classes that this machine knows nothing of fade.
  useEffect(() => {
    if (!shown) return;
    lab.litRows.value = new Set(
      [...data.outcomes.keys()].filter((row) => shown.includes(data.outcomes[row] as number)),
    );
    return () => {
      lab.litRows.value = null;
    };
  }, [shown?.join(), data]);

  const facts = [t("svm.support_count", { count: picture.support.length })];
  if (alone && w && w.length <= 3) facts.push(`w = (${Array.from(w, (value) => brief(value)).join(", ")})`);
  if (alone && epsilon === null && width !== null) facts.push(`${t("svm.margin_width")} ${brief(width)}`);
  const options = pairs.map((pair, index): [number | null, string] => [index, machineName(lab, pair)]);
  return (
    <>
      {pairs.length > 1 && !lab.hides("pair") && (
        <Select
          label={t("param.pair")}
          options={[[null, t("svm.all_classes")], ...options]}
          value={alone ? picture.machine : null}
          onChange={(pair) => lab.set("pair", pair)}
          disabled={lab.locks("pair")}
        />
      )}
      {/* The choice of axes needs the room more. */}
      {(data.plot?.choices.length ?? 0) <= 2 && (
        <span class="remark svm-facts">
          {facts.map((fact) => (
            <span key={fact}>{fact}</span>
          ))}
        </span>
      )}
    </>
  );
}
