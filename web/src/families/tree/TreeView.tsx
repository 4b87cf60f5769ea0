/** The tree in the page: its folds are settings, and it lights the rows of the node in hand. */

import type { TreePicture } from "../../generated/messages";
import { useCall, useLab, useLitRows, useTask } from "../../state/hooks";
import { Button } from "../../ui/widgets";
import { nodeOf, type TreeNode, wayTo } from "./nodes";
import { TreeFigure } from "./TreeFigure";

/** Fades the rows that do not reach the chosen node or, while stepping, the step's node. */
function LitRows({ picture }: { picture: TreePicture }) {
  const lab = useLab();
  const stepping = lab.scene.step !== null && lab.frame?.timeline.step !== lab.frame?.timeline.last;
  const node = nodeOf(lab.focus) ?? (stepping && !lab.focus ? picture.node : null);
  const { value } = useCall("tree.rows", node ? { node } : null);
  useLitRows(node ? value : null);
  return null;
}

export function TreeView({ picture }: { picture: TreePicture }) {
  const lab = useLab();
  const { t } = lab.words;
  const { diagram, folded, opened } = picture;
  // A finished fit is about the whole tree, not about its last step.
  const current = lab.scene.step === null ? null : picture.node;
  const emphasis = { node: current, path: new Set(picture.path), tag: "node", folded, opened };
  const { run } = useTask();
  const refold = (node: number, folded: boolean) =>
    run(async () => {
      const folds = await lab.client.call("tree.refold", { node, folded });
      lab.configure({ folds, folded: [], focus: `node:${node}` });
    });
  const tools = (open: TreeNode[]) => {
    const chosen = open.find(({ id }) => id === nodeOf(lab.focus));
    const stepNode = open.flatMap(({ children }) => children).find(({ id }) => id === current);
    return (
      <>
        {chosen && !wayTo(stepNode?.parent).includes(chosen) && (
          <Button label={t("tree.fold")} data-action="fold" onClick={() => refold(chosen.id, true)} />
        )}
        {folded.length + opened.length > 0 && (
          <Button
            label={t("tree.refold")}
            onClick={() => lab.configure({ folds: [], folded: [], focus: "" })}
          />
        )}
      </>
    );
  };
  return (
    <>
      <TreeFigure name="tree" {...{ diagram, emphasis, tools }} onOpen={(node) => refold(node, false)} />
      <LitRows picture={picture} />
    </>
  );
}
