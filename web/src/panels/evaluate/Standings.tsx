/** What a comparison comes to: which model won, the scores side by side, and the ways to take them away. */

import type { Finisher } from "../../generated/messages";
import { download } from "../../state/files";
import { useCall, useLab } from "../../state/hooks";
import { Copy } from "../../ui/Copy";
import { Button, Message } from "../../ui/widgets";
import { scoreText } from "../../words";
import { spreadText } from "./parts";

/** A model that is still at work is null. */
export function Standings({ finishers: all }: { finishers: (Finisher | null)[] }) {
  const lab = useLab();
  const { t } = lab.words;
  const { task } = lab.data;
  const finishers = all.filter((one) => one !== null);
  const complete = finishers.length === all.length;
  const asked = complete ? { finishers, lang: lab.lang.value } : null;
  const { value, error, running } = useCall("standings.of", asked, 0);
  const standings = complete && !running ? value : undefined;
  return (
    <div class="evaluate-standings">
      <div class="toolbar evaluate-tools">
        <p class={standings ? "evaluate-split" : "evaluate-split remark"} role="status" data-result="verdict">
          {standings?.verdict ?? t("evaluate.compare.waiting")}
        </p>
        <Copy text={standings?.text} />
        <Button
          label={t("evaluate.predict.download")}
          disabled={!standings}
          onClick={() => download("comparison.csv", standings?.csv ?? "", "text/csv;charset=utf-8")}
        />
      </div>
      <Message notice={error} />
      <table class="evaluate-table">
        <thead>
          <tr>
            {["model", "folds", "test"].map((key) => (
              <th key={key} scope="col">
                {t(`evaluate.compare.${key}`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {finishers.map(({ name, folds, test }) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{folds ? spreadText(folds, task) : "–"}</td>
              <td>{scoreText(test, task)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
