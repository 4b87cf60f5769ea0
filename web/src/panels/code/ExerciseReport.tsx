/** What the check of an exercise found. It is shown only while the text that was checked is in the editor. */

import { useEffect, useRef } from "preact/hooks";
import type { CheckReport } from "../../generated/messages";
import { useCall, useLab } from "../../state/hooks";
import { Blocks, Spans } from "../../ui/Blocks";
import { Message } from "../../ui/widgets";
import { ExercisePictures } from "./ExercisePictures";

interface Props {
  name: string;
  page: string;
  text: string;
}

export function ExerciseReport({ name, page, text }: Props) {
  const { code, desk, fit } = useLab();
  const isChecked =
    code.phase.value === "ran" && code.ran.value === text && desk.lastRun.value?.page === page;
  return isChecked ? <Checked key={`${name} ${fit.venue.codeRun.value}`} name={name} /> : null;
}

function Checked({ name }: { name: string }) {
  const lab = useLab();
  const { t } = lab.words;
  const asked = { name, lang: lab.lang.value };
  const { digits, notation } = lab.scene.settings;
  const key = `${lab.fitKey.value} ${digits} ${notation}`;
  const { value: report, error, running } = useCall("exercises.report", asked, key);
  const { value: pictures } = useCall("exercises.pictures", report ? asked : null, key);
  const finding = useRef<HTMLDivElement>(null);
  useEffect(() => finding.current?.scrollIntoView({ block: "nearest" }), [Boolean(report)]);
  if (error) return <Message notice={error} />;
  if (!report) return <p class="remark">{t("exercises.checking")}</p>;
  return (
    <div class="exercise-report working" data-passed={String(report.passed)} aria-busy={running}>
      <div ref={finding} class="exercise-finding" role="status">
        <Finding report={report} />
      </div>
      {report.working.length > 0 && (
        <section class="working exercise-working">
          <h4>{t("exercises.working")}</h4>
          <Blocks blocks={report.working} />
        </section>
      )}
      {pictures && <ExercisePictures pictures={pictures} />}
    </div>
  );
}

function Finding({ report }: { report: CheckReport }) {
  const { t } = useLab().words;
  const { passed, verdict, line, slip } = report;
  const listings = (["given", "hers", "ours", "printed"] as const).filter((part) => report[part]);
  return (
    <>
      <p>
        <b>{t(passed ? "exercises.passed" : "exercises.failed")}</b> <Spans spans={verdict} />
        {line !== null && ` ${t("exercises.line", { line })}`}
      </p>
      {listings.length > 0 && (
        <dl>
          {listings.map((part) => (
            <div key={part} data-part={part}>
              <dt>{t(`exercises.${part}`)}</dt>
              <dd>{report[part]}</dd>
            </div>
          ))}
        </dl>
      )}
      {slip.length > 0 && (
        <p>
          <b>{t("exercises.slip")}</b> <Spans spans={slip} />
        </p>
      )}
    </>
  );
}
