/** Hands the scene on: as a link, a QR code, a snippet for a course page, or a file. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { StoredScene } from "../../generated/messages";
import { useCall, useLab } from "../../state/hooks";
import { type Fields, LONGEST_LINK } from "../../state/links";
import { currentOptions } from "../../state/options";
import { Dialog, Message, Segments } from "../widgets";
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

export function ShareDialog() {
  const lab = useLab();
  const { t } = lab.words;
  const way = useSignal<Way>("link");
  useEffect(() => lab.player.pause(), [lab]);
  const { step, table } = lab.fit.accepted.value;
  const { value, error } = useCall("share.stored", { step });
  const stored = value && { ...value, scene: { ...value.scene, table } };
  return (
    <Dialog title={t("action.share")} wide>
      <Segments
        label={t("share.way")}
        options={WAYS.map((name) => [name, t(`share.way.${name}`)])}
        value={way.value}
        onChange={(name) => (way.value = name)}
      />
      <Message notice={error} />
      {way.value === "file" && <Files scene={stored?.scene} />}
      {stored && <Online way={way.value} stored={stored} toFiles={() => (way.value = "file")} />}
      {!stored && !error && <p class="empty">{t("status.loading")}</p>}
    </Dialog>
  );
}

function Online({ way, stored, toFiles }: { way: Way; stored: StoredScene; toFiles: () => void }) {
  const lab = useLab();
  const { t } = lab.words;
  const { theme: _, ...inherited } = currentOptions(lab);
  const options = useSignal<Fields>({ ...inherited, lang: lab.lang.value });
  const shortChosen = useSignal<boolean | null>(null);
  const short = shortChosen.value ?? way === "qr"; // a code is for today, and must scan from afar
  if (way === "file") return null;

  const { table, edits } = stored.scene;
  const said = Object.fromEntries(Object.entries(options.value).filter(([, text]) => text));
  const { checkpoint, ...spelt } = short ? stored.short_fields : stored.fields;
  const needed = { ...said, ...spelt, ...(table && { table: table.slice(0, LONGEST_LINK) }) };
  // A checkpoint only saves time, so it comes along only where it does no harm.
  const room = way === "qr" ? 0 : LONGEST_LINK - linkTo(lab, needed).length - "&checkpoint=".length;
  const fields = checkpoint && checkpoint.length < room ? { ...needed, checkpoint } : needed;
  const link = linkTo(lab, fields);
  if (link.length > LONGEST_LINK) {
    return (
      <Message notice={{ key: "share.too_long", values: { limit: LONGEST_LINK.toLocaleString("en") } }} quiet>
        <button type="button" onClick={toFiles}>
          {t("share.way.file")}
        </button>
      </Message>
    );
  }

  const remark = (key: string) => <Message notice={{ key, values: {} }} quiet />;
  const script = scriptSnippet(fields);
  return (
    <div class="share">
      <div class="share-column">
        {way === "link" && <Copyable name="link" text={link} rows={5} />}
        {way === "qr" && <QrCode link={link} />}
        {way === "embed" && script && <Copyable name="script" text={script} rows={4} />}
        {way === "embed" && <Copyable name="iframe" text={frameSnippet(lab, fields)} rows={3} />}
        {(table || edits.length > 0) && remark(table ? "share.holds_table" : "share.holds_edits")}
        {isOnDisk(link) && remark("share.on_disk")}
        {way === "link" && link.length > SAFE_LINK && remark("share.long")}
        <label class="tick">
          <input type="checkbox" checked={short} onChange={() => (shortChosen.value = !short)} />
          {t("share.short")}
        </label>
        <label class="tick">
          <input
            type="checkbox"
            checked={!options.value.lang}
            onChange={() => (options.value = { ...options.value, lang: said.lang ? "" : lab.lang.value })}
          />
          {t("share.any_language")}
        </label>
        <PartChooser options={options} />
      </div>
      <Preview scene={stored.scene} options={said} />
    </div>
  );
}
