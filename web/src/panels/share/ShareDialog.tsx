/** Hands the work on: as a link, a QR code, a snippet for a course page, or a file. */

import { type Signal, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { useCall, useLab } from "../../state/hooks";
import { type Fields, LONGEST_LINK } from "../../state/links";
import { filled } from "../../state/options";
import { type Saved, savedFrom, savingQuestion } from "../../state/saving";
import { Button, Dialog, Message, Segments, Tick } from "../../ui/widgets";
import { Copyable } from "./Copyable";
import { Files } from "./Files";
import { PartChooser } from "./PartChooser";
import { Preview } from "./Preview";
import { QrCode } from "./QrCode";
import { frameSnippet, isOnDisk, linkTo, scriptSnippet } from "./snippets";

const WAYS = ["link", "qr", "embed", "file"] as const;
type Way = (typeof WAYS)[number];

/** Mail and chat programs may cut a link that is longer. */
const SAFE_LINK = 2000;
const MOST_NAMES = 8;

const remark = (key: string, values = {}) => <Message notice={{ key, values }} quiet />;
const listed = (names: string[]) =>
  names.slice(0, MOST_NAMES).join(", ") + (names.length > MOST_NAMES ? ", …" : "");

export function ShareDialog() {
  const lab = useLab();
  const { t } = lab.words;
  const way = useSignal<Way>("link");
  const [whole, withSeed, withCode] = [useSignal(false), useSignal(false), useSignal(true)];
  const options = useSignal<Fields>({
    ...lab.options.peek(),
    lang: lab.lang.peek(),
    layout: lab.layout.peek(),
  });
  useEffect(() => lab.player.pause(), [lab]);
  const inFile = way.value === "file";
  const question = savingQuestion(
    lab,
    whole.value ? "whole" : "used",
    inFile && withSeed.value,
    withCode.value,
  );
  const { value, error } = useCall("share.stored", question);
  // An answer to an earlier question may hold what she has just asked to leave out.
  const current =
    value?.extent === question.extent &&
    Boolean(value.scene.notes?.code) === Boolean(question.notes.code) &&
    Boolean(value.scene.notes?.worksheet) === Boolean(question.notes.worksheet);
  const saved = value && current ? savedFrom(lab, value, filled(options.value)) : undefined;
  const { left_out: leftOut = [], changed_rows: changed = 0 } = value ?? {};
  const extras = [
    leftOut.length > 0 && t("share.whole_table", { names: listed(leftOut) }),
    changed > 0 && t("share.former_cells"),
  ].filter(Boolean);
  return (
    <Dialog title={t("action.share")} wide>
      <Segments
        label={t("share.way")}
        options={WAYS.map((name) => [name, t(`share.way.${name}`)])}
        value={way.value}
        onChange={(name) => (way.value = name)}
      />
      <Message notice={error} />
      <div class="share-column carried">
        <Carried whole={whole.value || leftOut.length === 0} inLesson={Boolean(value?.in_lesson)} />
        {extras.length > 0 && (
          <Tick on={whole.value} onChange={(on) => (whole.value = on)}>
            {extras.join(" · ")}
          </Tick>
        )}
        {lab.notes.value.code && (
          <Tick on={withCode.value} onChange={(on) => (withCode.value = on)}>
            {t("share.with_code")}
          </Tick>
        )}
        {inFile && lab.notes.value.worksheet && (
          <Tick on={withSeed.value} onChange={(on) => (withSeed.value = on)}>
            {t("share.with_seed")}
          </Tick>
        )}
      </div>
      {inFile && <Files work={saved?.work} />}
      <Online way={way.value} saved={saved} options={options} toFiles={() => (way.value = "file")} />
      {!saved && !error && !inFile && <p class="empty">{t("evaluate.working")}</p>}
    </Dialog>
  );
}

/** What of the user's data goes along. */
function Carried({ whole, inLesson }: { whole: boolean; inLesson: boolean }) {
  const lab = useLab();
  const { table, edits } = lab.fit.accepted.value;
  const { lesson } = lab.options.value;
  const { value: columns = [] } = useCall("lessons.holds_table", lesson ? { lesson } : null, "");
  return (
    <>
      {lesson && columns.length > 0 && remark("share.lesson_holds_table", { names: listed(columns) })}
      {table && !inLesson && remark(whole ? "share.holds_table" : "share.holds_columns")}
      {!table && edits.length > 0 && remark("share.holds_edits")}
    </>
  );
}

interface OnlineProps {
  way: Way;
  saved?: Saved;
  options: Signal<Fields>;
  toFiles: () => void;
}

function Online({ way, saved, options, toFiles }: OnlineProps) {
  const lab = useLab();
  const { t } = lab.words;
  const shortChosen = useSignal<boolean | null>(null);
  const short = shortChosen.value ?? way === "qr"; // a code is for today, and must scan from afar
  if (way === "file" || !saved) return null;

  const { table } = saved.work;
  const { theme: _, ...said } = filled(options.value); // a reader keeps her own
  const { checkpoint, ...spelt } = short ? saved.shortFields : saved.fields;
  const needed = { ...said, ...spelt, ...(table && { table: table.slice(0, LONGEST_LINK) }) };
  // A checkpoint only saves time, so it comes along only where it does no harm.
  const room = way === "qr" ? 0 : LONGEST_LINK - linkTo(lab, needed).length - "&checkpoint=".length;
  const fields = checkpoint && checkpoint.length < room ? { ...needed, checkpoint } : needed;
  const link = linkTo(lab, fields);
  if (link.length > LONGEST_LINK) {
    return (
      <Message notice={{ key: "share.too_long", values: { limit: LONGEST_LINK.toLocaleString("en") } }} quiet>
        <Button label={t("share.way.file")} onClick={toFiles} />
      </Message>
    );
  }

  const script = scriptSnippet(lab, fields);
  return (
    <div class="share">
      <div class="share-column">
        {way === "link" && <Copyable name="link" text={link} rows={5} />}
        {way === "qr" && <QrCode link={link} />}
        {way === "embed" && script && <Copyable name="script" text={script} rows={4} />}
        {way === "embed" && script && <p class="remark">{t("share.needs_header")}</p>}
        {way === "embed" && <Copyable name="iframe" text={frameSnippet(lab, fields)} rows={3} />}
        {isOnDisk(link) && remark("share.on_disk")}
        {way === "link" && link.length > SAFE_LINK && remark("share.long")}
        <Tick on={short} onChange={(on) => (shortChosen.value = on)}>
          {t("share.short")}
        </Tick>
        <Tick
          on={!said.lang}
          onChange={(any) => (options.value = { ...options.value, lang: any ? "" : lab.lang.value })}
        >
          {t("share.any_language")}
        </Tick>
        <PartChooser options={options} />
      </div>
      <Preview work={saved.work} />
    </div>
  );
}
