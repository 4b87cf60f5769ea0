/** What was understood of the user's table. All of it can be changed before the lab trains on it again. */

import { useEffect, useMemo, useState } from "preact/hooks";
import { noticeOf } from "../../engine/client";
import type { ColumnFacts, FilePreview, Notice, Touches } from "../../generated/messages";
import { useLab } from "../../state/hooks";
import { Button, Dialog, Message, Select, Tick } from "../../ui/widgets";
import { FileOptions } from "./FileOptions";
import { Grid } from "./Grid";
import { Notes } from "./Notes";
import type { Opener, Upload } from "./opener";
import { shapeText, widthOf } from "./TableView";
import { countOf, rowsLeft } from "./window";

type ColumnKind = "number" | "nominal";
const LEAST_WIDTH = 9.2;

/** The latest preview that could be made, and why the present choices give none. */
function usePreview({ content, options, touches }: Upload) {
  const lab = useLab();
  const [answer, setAnswer] = useState<{ preview?: FilePreview; problem?: Notice }>({});
  const [running, setRunning] = useState(true);
  useEffect(() => {
    let wanted = true;
    const settle = (change: typeof answer) => {
      if (!wanted) return;
      setAnswer((before) => ({ ...before, ...change }));
      setRunning(false);
    };
    setRunning(true);
    lab.during(lab.client.call("data.preview", { content, options, touches })).then(
      (preview) => settle({ preview, problem: undefined }),
      (error) => settle({ problem: noticeOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [content, options, touches]);
  return { ...answer, running };
}

export function Preview({ opener, upload }: { opener: Opener; upload: Upload }) {
  const lab = useLab();
  const { words } = lab;
  const { t } = words;
  const { preview, problem, running } = usePreview(upload);
  const change = (next: Partial<Upload>) => (opener.previewing.value = { ...upload, ...next });
  // Until she touches it again, what she did stays as it was made, so that trying out an option loses none of it.
  const asShown = JSON.stringify(upload.touches.options) === JSON.stringify(upload.options);
  const touches = asShown || !preview ? upload.touches : preview.touches;
  const touch = (more: Partial<Touches>) => change({ touches: { ...touches, ...more } });
  const retype = (name: string, kind: ColumnKind) =>
    change({ options: { ...upload.options, kinds: { ...upload.options.kinds, [name]: kind } } });
  const close = () => (opener.previewing.value = null);
  const use = () => {
    close();
    if (preview) void opener.usePreviewed(upload, preview);
  };
  const stop = () => {
    close();
    lab.transport.interrupt();
  };
  const widths = useMemo(
    () =>
      preview?.columns.map((column) =>
        Math.max(LEAST_WIDTH + (column.nominal && column.gaps ? 4 : 0), widthOf(column, words)),
      ) ?? [],
    [preview, words],
  );
  const rows = useMemo(() => rowsLeft(preview?.rows ?? 0, preview?.touches.edits ?? []), [preview]);
  const usable = preview && !problem && !running && preview.refused.length === 0;

  return (
    <Dialog title={t("preview.title", { name: upload.name })} wide onClose={close}>
      <div class="file-preview" aria-busy={running}>
        {upload.content && (
          <FileOptions
            options={upload.options}
            preview={preview}
            unmerged={preview?.notes.some(({ key }) => key === "read.unmerged")}
            onChange={(options) => change({ options })}
          />
        )}
        <Message notice={problem} />
        {preview && (
          <>
            <Notes doubts={preview.doubts} notes={preview.notes} />
            <Grid
              of="preview"
              version={preview}
              columns={preview.columns}
              rows={rows}
              refused={preview.refused}
              widths={widths}
              headHeight={9.4}
              sideWidth={Math.max(3.4, 1.2 + 0.6 * String(preview.rows).length)}
              corner={t(upload.content ? "table.line" : "table.row")}
              heading={(column) => <Heading {...{ column, preview, touch, retype }} />}
              columnClass={(name) =>
                name === preview.target ? "target" : preview.ignored.includes(name) ? "left_out" : ""
              }
              onEdit={(edit) => touch({ edits: [...touches.edits, edit] })}
            />
          </>
        )}
        <div class="data-line">
          <p class="remark" role="status">
            {running && t("data.reading", { name: upload.name })}
            {!running &&
              preview &&
              `${shapeText(words, countOf(rows), preview.columns.length)} · ${t("table.help")}`}
          </p>
          {running && upload.content && <Button label={t("action.stop")} onClick={stop} />}
          {upload.text && <Button label={t("data.paste.edit")} onClick={() => opener.editText(upload)} />}
          <Button label={t("preview.use")} class="primary" disabled={!usable} onClick={use} />
        </div>
      </div>
    </Dialog>
  );
}

interface HeadingProps {
  column: ColumnFacts;
  preview: FilePreview;
  touch: (more: Partial<Touches>) => void;
  retype: (name: string, kind: ColumnKind) => void;
}

function Heading({ column, preview, touch, retype }: HeadingProps) {
  const { t } = useLab().words;
  const { name, nominal, gaps, distinct } = column;
  const { target, ignored, reasons } = preview;
  const used = name !== target && !ignored.includes(name);
  const others = ignored.filter((other) => other !== name);
  const facts = [
    !used && Object.hasOwn(reasons, name) && t(`preview.reason.${reasons[name]}`),
    nominal && !(!used && Object.hasOwn(reasons, name)) && t("preview.distinct", { count: distinct }),
    gaps > 0 && t("preview.gaps", { count: gaps }),
  ];
  const summary = facts.filter(Boolean).join(" · ");
  return (
    <fieldset class="column-heading" aria-label={name}>
      <b title={name}>{name}</b>
      <Select<ColumnKind>
        label={t("preview.kind", { column: name })}
        options={(["number", "nominal"] as const).map((kind) => [kind, t(`preview.kind.${kind}`)])}
        value={nominal ? "nominal" : "number"}
        onChange={(kind) => retype(name, kind)}
      />
      <label class="tick">
        <input
          type="radio"
          checked={name === target}
          onChange={() => touch({ target: name, ignored: others })}
        />
        {t("preview.target")}
      </label>
      <Tick
        on={used}
        disabled={name === target}
        onChange={() => touch({ ignored: used ? [...others, name] : others })}
      >
        {t("preview.feature")}
      </Tick>
      <small title={summary}>{summary}</small>
    </fieldset>
  );
}
