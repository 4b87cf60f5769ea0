/** The computation graph of one weight, and its gradient written out as the chain rule reads the graph. */

import { useState } from "preact/hooks";
import type { Graph as GraphFacts, NetworkPicture } from "../../generated/messages";
import { useCall, useLab, useMotion } from "../../state/hooks";
import { Figure } from "../../ui/Figure";
import { Button, Message, Select } from "../../ui/widgets";
import { brief } from "../../words";
import { factor, graphMarks, lengthOf, sumOf } from "./chain";
import { carriedIn } from "./signals";
import { nameOfTag } from "./tags";

const EDGE_MS = 550;
const LONGEST_MS = 6000;

/** The factors from the weight as far as the first fork, and there the sum over the ways on. */
function chainRule({ columns }: GraphFacts): string {
  const factors = [];
  for (const [at, [node]] of columns.slice(0, -1).entries()) {
    if (node.edges.length > 1) return [...factors, `[${sumOf(node, columns[at + 1])}]`].join(" × ");
    factors.push(factor(node.edges[0].local ?? 0));
  }
  return factors.join(" × ");
}

export function Graph({ picture }: { picture: NetworkPicture }) {
  const lab = useLab();
  const { t } = lab.words;
  const { value: graph, error } = useCall("neural.graph", {});
  const step = lab.frame?.timeline.step;
  const [replayed, setReplayed] = useState({ step, count: 0 });
  const replays = replayed.step === step ? replayed.count : 0;
  // Values flow on in the forward pass. At the start and in the backward pass, the gradient flows back.
  const forward = picture.phase === "forward" && replays === 0;
  const flows = replays > 0 || ["", "forward", "backward"].includes(picture.phase);
  const moment = `${graph?.weight} ${step} ${replays}`;
  const milliseconds = Math.min(LONGEST_MS, EDGE_MS * ((graph?.columns.length ?? 1) - 1));
  const share = useMotion(graph && flows && !lab.player.playing.value ? moment : null, milliseconds);
  if (!graph) return error ? <Message notice={error} /> : <p class="empty">{t("status.training")}</p>;

  const name = nameOfTag(picture.layers, graph.weight);
  const updated = step !== 0 && !carriedIn(picture); // the diagram then has newer weights than the graph
  const equation = `∂ℓ/∂${name} = ${chainRule(graph)} = ${brief(graph.columns[0][0].gradient)}`;
  return (
    <>
      <div class="network-graph" style={{ "--length": lengthOf(graph), "--columns": graph.columns.length }}>
        <Figure
          name="graph"
          description={t("neural.graph.description", { name, row: graph.row + 1, equation })}
          draw={(stage) => graphMarks(stage, graph, name, { forward, share: share.value })}
          onPick={() => {}} // a click on a node must not let go of the weight
        />
      </div>
      <p class="network-equation">{equation}</p>
      <div class="toolbar">
        <Select
          label={t("neural.graph.weight")}
          options={graph.choices.map((tag) => [tag, nameOfTag(picture.layers, tag)])}
          value={graph.weight}
          onChange={(tag) => lab.set("focus", tag)}
        />
        <Button
          class="network-replay"
          label={t("neural.graph.replay")}
          onClick={() => setReplayed({ step, count: replays + 1 })}
        />
        <span class="remark network-rule">
          {t(updated ? "neural.graph.rule.before" : "neural.graph.rule", { row: graph.row + 1 })}
        </span>
      </div>
    </>
  );
}
