/** The student's own splits, and how her tree compares with the greedy one. */

import { useEffect, useState } from "preact/hooks";
import type { ChosenSplit, GreedyComparison, SplitChoice, TreeStanding } from "../../generated/messages";
import { useCall, useLab } from "../../state/hooks";
import { Button, Message, Select } from "../../ui/widgets";
import { scoreText } from "../../words";
import { handOf } from "./hand";
import { TreeFigure } from "./TreeFigure";

function useGreedy() {
  const lab = useLab();
  const chose = lab.scene.interventions.length > 0;
  const { value } = useCall("tree.greedy", chose ? {} : null, lab.fitKey.value);
  return chose ? value : null;
}

export function ChooseSplit({ data: { place, features, chosen, missed } }: { data: SplitChoice }) {
  const lab = useLab();
  const { t, name } = lab.words;
  const [comparison, hand] = [useGreedy(), handOf(lab)];
  const { isFree, choosers } = hand;
  useEffect(() => {
    if (!isFree) return;
    choosers.value = [...choosers.peek(), place.node];
    return () => (choosers.value = choosers.peek().toSpliced(choosers.peek().indexOf(place.node), 1));
  }, [place.node, isFree]);
  if (!isFree) return null;
  const choose = (choice: Omit<ChosenSplit, "path"> | null) => hand.choose(place, choice);
  const options = features.map((feature): [string, string] => [feature, name(feature)]);
  return (
    <div class="tree-choose chooser">
      <div class="toolbar">
        <span>{t("tree.choose")}</span>
        <Select
          label={t("tree.choose")}
          options={[[null, t("tree.choose.greedy")], ...options] as [string | null, string][]}
          value={chosen?.feature ?? null}
          onChange={(feature) => choose(feature === null ? null : { feature })}
        />
        {chosen && chosen.threshold !== null && (
          <label>
            ≤
            <input
              type="number"
              step="any"
              aria-label={t("tree.head.cuts", { feature: name(chosen.feature) })}
              value={chosen.threshold}
              onChange={({ currentTarget: { valueAsNumber: threshold } }) =>
                choose({ feature: chosen.feature, ...(Number.isFinite(threshold) && { threshold }) })
              }
            />
          </label>
        )}
      </div>
      <Message notice={missed} quiet />
      {chosen && !missed && comparison && <Standings comparison={comparison} />}
    </div>
  );
}

function Standings({ comparison: { yours, greedy } }: { comparison: GreedyComparison }) {
  const { words, data } = useLab();
  const { t } = words;
  const heads = ["leaves", "depth", "train", ...(yours.held_out === null ? [] : ["held_out"])];
  const row = (label: string, { leaves, depth, train, held_out }: TreeStanding) => (
    <tr>
      <th scope="row">{t(label)}</th>
      <td>{leaves}</td>
      <td>{depth}</td>
      <td>{scoreText(train, data.task)}</td>
      {held_out !== null && <td>{scoreText(held_out, data.task)}</td>}
    </tr>
  );
  return (
    <table class="tree-standings">
      <thead>
        <tr>
          <td />
          {heads.map((head) => (
            <th key={head} scope="col">
              {t(`tree.head.${head}`)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {row("tree.yours", yours)}
        {row("tree.tab.greedy", greedy)}
      </tbody>
    </table>
  );
}

/** Under the plot. It keeps its place while there is nothing to put back, so that a drag does not move the plot. */
export function PutBack() {
  const lab = useLab();
  const { interventions, step } = lab.scene;
  if (!handOf(lab).isFree) return null;
  return (
    <Button
      label={lab.words.t("tree.drag.back")}
      title={lab.words.t("tree.choose.clear")}
      class={interventions.length > 0 ? "" : "tree-unused"}
      onClick={() => lab.change({ interventions: [], step })}
    />
  );
}

export function GreedyView() {
  const lab = useLab();
  const comparison = useGreedy();
  const [opened, setOpened] = useState<number[]>([]);
  useEffect(() => setOpened([]), [comparison]);
  if (!comparison) return null;
  return (
    <>
      <TreeFigure
        name="greedy-tree"
        diagram={comparison.diagram}
        emphasis={{ node: null, path: new Set(), tag: "greedy", folded: [], opened }}
        onOpen={(node) => setOpened([...opened, node])}
      />
      <div class="toolbar">
        <Standings comparison={comparison} />
        <Button label={lab.words.t("tree.choose.clear")} onClick={() => lab.intervene([], null)} />
      </div>
    </>
  );
}
