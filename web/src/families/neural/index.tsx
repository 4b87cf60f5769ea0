/** What networks add to the shared frame. */

import type { Mark } from "../../figures/marks";
import type { PlotStage } from "../../figures/plot";
import { pointRadius } from "../../figures/points";
import { surfaceMarks } from "../../figures/surface";
import type { NetworkPicture } from "../../generated/messages";
import { useLab } from "../../state/hooks";
import { addStyles } from "../../styles";
import { hasImages, LearntImages } from "../../ui/Images";
import { Select } from "../../ui/widgets";
import type { FamilyView } from "../types";
import { Activations } from "./Activations";
import { Curves } from "./Curves";
import { Graph } from "./Graph";
import { Hidden } from "./Hidden";
import { isPaged } from "./layout";
import { Network, RateTools } from "./Network";
import styles from "./neural.css";
import { Race } from "./Race";
import { StartSetting } from "./Start";
import { Sketch } from "./sketch";
import { weightOf } from "./tags";

addStyles(styles);

/** The batch is at work from its forward pass until its update is made. */
const atWork = ({ phase }: NetworkPicture) => phase !== "" && phase !== "update";

function batchRings(picture: NetworkPicture, { theme, data, plot, x, y }: PlotStage): Mark[] {
  if (!atWork(picture)) return [];
  return Array.from(picture.batch, (row, place): Mark => {
    const at = { x: x(plot.xs[row] as number), y: y(plot.ys[row] as number) };
    const strokeWidth = place === picture.followed ? 2.5 : 1;
    return { kind: "marker", ...at, radius: pointRadius(data) + 3, stroke: theme.ink, strokeWidth };
  });
}

/** Which row of the batch the working follows. */
function Followed({ picture }: { picture: NetworkPicture }) {
  const lab = useLab();
  if (!atWork(picture) || picture.batch.length < 2) return null;
  const { t } = lab.words;
  const follow = (followed: number) =>
    lab.configure({ followed, ...(lab.focus?.startsWith("row:") && { focus: "" }) });
  return (
    <Select
      label={t("param.followed")}
      options={Array.from(picture.batch, (row, place) => [place, `${t("neural.row")} ${row + 1}`])}
      value={picture.followed}
      onChange={follow}
    />
  );
}

export const neural: FamilyView<NetworkPicture> = {
  modelTabs: [
    { id: "weight-images", label: "neural.tab.images", View: LearntImages, when: hasImages },
    { id: "network", label: "neural.tab.network", View: Network },
    { id: "graph", label: "neural.tab.graph", View: Graph, wide: true },
    { id: "activations", label: "neural.tab.activations", View: Activations, wide: true },
    { id: "race", label: "neural.tab.race", View: Race, wide: true },
  ],
  isOpaque: (lab, picture) => !hasImages(lab) && !weightOf(lab.focus) && isPaged(picture?.layers ?? []),
  dataTabs: [{ id: "hidden", label: "neural.tab.hidden", View: Hidden }],
  scoreTabs: [{ id: "curves", label: "neural.tab.curves", View: Curves }],
  under: ({ surface }, stage) => (surface ? surfaceMarks(surface, stage) : []),
  over: batchRings,
  legend: (picture, { theme, words }) =>
    atWork(picture)
      ? [{ label: words.t("neural.this_batch"), swatch: { kind: "marker", radius: 6, stroke: theme.ink } }]
      : [],
  settings: { initial_weights: StartSetting },
  TimeTools: RateTools,
  StepTools: Followed,
  insets: { "worksheet.network": Sketch },
  practiceSettings: ["followed"],
};
