/** The page's side of the catalogues in pylib/melonlab/words. */

import type { Notice, PartInForce } from "./generated/messages";
import catalogues from "./generated/words.json";

const CATALOGUES: Record<string, Record<string, string>> = catalogues;
/** A setting's word for a part that the user has written. */
export const OWN = "own";
export const LANGUAGES = Object.keys(CATALOGUES);

/** The first of these language tags that we speak. */
export function chooseLanguage(tags: readonly string[]): string {
  return (
    tags.map((tag) => tag.toLowerCase().split("-")[0] ?? "").find((lang) => LANGUAGES.includes(lang)) ?? "en"
  );
}

/** For HTML's `lang`. Naming the script makes a browser choose Simplified Chinese fonts. */
export function languageTag(lang: string): string {
  return lang === "zh" ? "zh-Hans" : lang;
}

export class Words {
  constructor(
    readonly lang: string,
    private readonly glossary: Record<string, Record<string, string>> = {},
    private readonly family = "",
    private readonly ownParts: PartInForce[] = [],
  ) {}

  has = (key: string): boolean => CATALOGUES[this.lang]?.[key] !== undefined;

  t = (key: string, values: Record<string, string | number> = {}): string => {
    if (!this.has(key)) console.error(`No ${this.lang} message for ${key}`);
    return (CATALOGUES[this.lang]?.[key] ?? key).replace(/\{\{(\w+)\}\}/g, (_, name) => String(values[name]));
  };

  /** A column, value or class as the reader knows it: built-in tables come with translations. */
  name = (name: string): string => {
    const translations = this.glossary[this.lang] ?? {};
    return Object.hasOwn(translations, name) ? (translations[name] ?? name) : name;
  };

  /** A family's own wording wins. */
  private keyOf(name: string, suffix: string, family: string): string {
    const own = `param.${family}.${name}${suffix}`;
    return this.has(own) ? own : `param.${name}${suffix}`;
  }

  /** A parameter's label, or with the suffix ".help" its help. */
  param = (name: string, suffix = "", family = this.family): string =>
    this.t(this.keyOf(name, suffix, family));

  /** One of the words that a parameter can be. */
  word = (name: string, word: unknown, family = this.family): string => {
    if (word === OWN) {
      const called = this.ownParts.find(({ setting }) => setting === name)?.called;
      if (!called) return this.t("own.word");
      const isTaken = this.has(this.keyOf(name, `.is.${called.toLowerCase()}`, family));
      return isTaken ? this.t("own.word.named", { name: called }) : called;
    }
    const key = this.keyOf(name, `.is.${word}`, family);
    // A kernel or other part that somebody adds has no message, and goes by its name.
    return this.has(key) ? this.t(key) : String(word);
  };

  /**
   * A setting goes by its control's label, unless the point is that there is no such control.
   * A message that the command line shares may have a version for the page.
   */
  tell = ({ key, values }: Notice, family = this.family): string => {
    const named = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, this.name(value)]));
    const labelled = this.has(this.keyOf(values.setting ?? "", "", family));
    if (labelled && key !== "error.unknown_setting")
      named.setting = this.param(values.setting as string, "", family);
    return this.t(this.has(`${key}.page`) ? `${key}.page` : key, named);
  };
}

/** A number for a label: at most `digits` significant figures beyond the whole part, and a true minus sign. */
export function brief(value: number, digits = 3): string {
  const size = Math.abs(value);
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "–" : value > 0 ? "∞" : "−∞";
  const extreme = size >= 1e9 || (size > 0 && size < 1e-4);
  const rounded = size >= 10 ** digits && !extreme ? Math.round(value) : Number(value.toPrecision(digits));
  return (extreme ? rounded.toExponential().replace("+", "") : String(rounded)).replaceAll("-", "−");
}

/** A score with a steady number of places, so that it does not jump while training. */
export function scoreText(score: number | null | undefined, task: "classification" | "regression"): string {
  if (score === null || score === undefined) return "–";
  const halfUp = 1 + 1e-12; // as in Python's score_text, since a half may be stored as a hair less
  if (task === "classification") return `${(100 * score * halfUp).toFixed(1)}%`;
  return score < -100 ? brief(score) : (score * halfUp).toFixed(3).replace("-", "−");
}
