/** One's own line in words and numbers: its buttons, its score beside the SVM's, and its working. */

import type { SvmOwnLine, SvmPicture, SvmScore } from "../../generated/messages";
import { useCall, useLab } from "../../state/hooks";
import type { Lab } from "../../state/lab";
import { Sheet } from "../../ui/Sheet";
import { Button, Message } from "../../ui/widgets";
import { brief } from "../../words";

export const OWN_TAB = "own-line";

export const hasOwnLine = (lab: Lab): boolean => Boolean(lab.scene.settings.own_line);
const offers = (lab: Lab, name: string) => !lab.hides(name) && !lab.locks(name);

/** One button for both, so that the keyboard's focus stays on it. The SVM's answer starts hidden. */
export function OwnLineButton({ picture }: { picture: SvmPicture }) {
  const lab = useLab();
  const drawn = hasOwnLine(lab);
  const shown = lab.shown.value; // the only parts wanted, if any are named
  if (shown.length > 0 && !shown.includes("own_line")) return null;
  if (!offers(lab, "own_line") || (picture.obstacle && !drawn)) return null;
  const settings = drawn
    ? { own_line: null, reveal: true, worked_tab: "" }
    : { own_line: "on", reveal: !offers(lab, "reveal"), worked_tab: OWN_TAB };
  const label = lab.words.t(drawn ? "svm.own.stop" : "svm.own.start");
  const toggle = () => {
    void lab.change({ settings });
    // Among four panes, the plot and the score would not both have room.
    if (!lab.simple && !lab.hides("tabs")) lab.note("enlarged", drawn ? undefined : "data");
  };
  return <Button label={label} onClick={toggle} />;
}

export function Reveal() {
  const lab = useLab();
  const shown = lab.scene.settings.reveal === true;
  if (!offers(lab, "reveal")) return null;
  return (
    <label>
      <input
        type="checkbox"
        checked={shown}
        onChange={() => void lab.change({ settings: { reveal: !shown } })}
      />
      {lab.words.param("reveal")}
    </label>
  );
}

export function Scoreboard({ own, picture }: { own: SvmOwnLine; picture: SvmPicture }) {
  const lab = useLab();
  const { t } = lab.words;
  const number = (value: number | null) => brief(value ?? Number.POSITIVE_INFINITY, 4);
  const columns: [string, (score: SvmScore) => string][] = [
    [
      picture.scaled ? "width.scaled" : "width",
      ({ width }) => (width === 0 ? t("svm.own.no_margin") : number(width)),
    ],
    ["wrong", ({ wrong }) => String(wrong)],
  ];
  // A hard margin fines nobody, so its width is the whole score.
  if (!own.hard) columns.push(["loss", ({ loss }) => number(loss)], ["cost", ({ cost }) => number(cost)]);
  const row = (name: string, score: SvmScore | null) => (
    <tr>
      <th scope="row">{name}</th>
      {columns.map(([key, text]) => (
        <td key={key}>{score ? text(score) : own.revealed ? "–" : "?"}</td>
      ))}
    </tr>
  );
  const verdict = own.hard && own.verdict === "behind" ? "behind.hard" : own.verdict;
  return (
    <div class="svm-contest">
      <table>
        <thead>
          <tr>
            <td />
            {columns.map(([key]) => (
              <th key={key} scope="col">
                {t(`svm.own.column.${key}`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {row(t("svm.own.you"), own.score)}
          {row("SVM", own.rival)}
        </tbody>
      </table>
      <p aria-live="polite">
        {t(`svm.own.verdict.${verdict}`)}{" "}
        {verdict === "kernel" && !lab.locksSetting("kernel") && (
          <Button label={t("svm.own.linear")} class="chip" onClick={() => lab.set("kernel", "linear")} />
        )}
      </p>
    </div>
  );
}

export function OwnWorking({ picture }: { picture: SvmPicture }) {
  const lab = useLab();
  const { t } = lab.words;
  const { value, error } = useCall("svm.own_line", picture.own && { lang: lab.lang.value });
  if (picture.own) return value ? <Sheet document={value} /> : <Message notice={error} />;
  return (
    <div class="svm-invitation">
      <p>{t(picture.obstacle ? `svm.own.obstacle.${picture.obstacle}` : "svm.own.invite")}</p>
      <OwnLineButton picture={picture} />
    </div>
  );
}
