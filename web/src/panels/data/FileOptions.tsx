/** How the file is read. Each control shows what the reader worked out, until the user says otherwise. */

import type { FilePreview, ReadOptions } from "../../generated/messages";
import { useLab } from "../../state/hooks";
import { Select, Tick } from "../../ui/widgets";

type Choices = [string, string][];

const FORMATS = ["text", "workbook", "arff", "libsvm"];
const ENCODINGS: Choices = [
  ["utf-8", "UTF-8"],
  ["utf-16", "UTF-16"],
  ["gb18030", "GBK / GB18030"],
  ["big5", "Big5"],
  ["cp932", "Shift-JIS"],
  ["cp949", "EUC-KR"],
  ["cp1252", "Windows-1252"],
  ["cp1250", "Windows-1250"],
  ["cp1251", "Windows-1251"],
];
const DELIMITERS = {
  comma: ",",
  semicolon: ";",
  tab: "\t",
  spaces: " ",
  wide: "  ",
  bar: "|",
  full_comma: "，",
  full_semicolon: "；",
  commas: ",，",
};
const DECIMALS: Choices = [
  [".", "1,234.5"],
  [",", "1.234,5"],
];
/** These leave the rows and the columns' names as they are. */
const GENTLE = ["decimal", "missing", "merge", "merge_common"];

interface Props {
  options: ReadOptions;
  preview: Pick<FilePreview, "understood" | "sheets"> | undefined;
  /** Spellings of one label were kept apart, since none is rare. */
  unmerged?: boolean;
  onChange: (options: ReadOptions) => void;
}

export function FileOptions({ options, preview, unmerged, onChange }: Props) {
  const { t } = useLab().words;
  const shown = { ...preview?.understood, ...options };
  const set = (name: keyof ReadOptions, value: unknown) => {
    const { kinds: _, ...rest } = options;
    onChange({ ...(GENTLE.includes(name) ? options : rest), [name]: value });
  };
  const select = (name: "format" | "encoding" | "sheet" | "delimiter" | "decimal", choices: Choices) => {
    const value = shown[name] ?? "";
    const unlisted: Choices = choices.some(([choice]) => choice === value)
      ? []
      : [[value, value || t("preview.auto")]];
    return (
      // biome-ignore lint/a11y/noLabelWithoutControl: Select is one
      <label>
        <span>{t(`preview.${name}`)}</span>
        <Select
          label={t(`preview.${name}`)}
          options={[...unlisted, ...choices]}
          value={value}
          onChange={(to) => set(name, to)}
        />
      </label>
    );
  };
  const tick = (name: "header" | "merge" | "merge_common", usually = true) => (
    <Tick on={shown[name] ?? usually} onChange={(on) => set(name, on)}>
      {t(`preview.${name}`)}
    </Tick>
  );
  const spellings = (text: string) => text.split(/[,，]/).map((spelling) => spelling.trim());
  const { format = "text" } = shown;
  const delimiters = Object.entries(DELIMITERS).map(([name, mark]): Choices[0] => [
    mark,
    t(`preview.delimiter.${name}`),
  ]);
  return (
    <div class="file-options">
      {select(
        "format",
        FORMATS.map((name) => [name, t(`preview.format.${name}`)]),
      )}
      {format === "workbook"
        ? select("sheet", preview?.sheets.map((sheet) => [sheet, sheet]) ?? [])
        : select("encoding", ENCODINGS)}
      {format === "text" && select("delimiter", delimiters)}
      {(format === "text" || format === "workbook") && (
        <>
          {select("decimal", DECIMALS)}
          <label>
            <span>{t("preview.skip")}</span>
            <input
              key={shown.skip}
              type="number"
              min={0}
              defaultValue={shown.skip}
              onChange={(event) =>
                set("skip", event.currentTarget.value ? event.currentTarget.valueAsNumber : undefined)
              }
            />
          </label>
          <label>
            <span>{t("preview.missing")}</span>
            <input
              key={shown.missing?.join()}
              type="text"
              defaultValue={shown.missing?.filter(Boolean).join(", ")}
              onChange={(event) => set("missing", spellings(event.currentTarget.value))}
            />
          </label>
          {tick("header")}
          {tick("merge")}
          {shown.merge !== false && (unmerged || "merge_common" in options) && tick("merge_common", false)}
        </>
      )}
    </div>
  );
}
