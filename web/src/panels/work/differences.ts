/** What tells a stored scene from others of its name. */

import type { Draft } from "../../generated/messages";
import { isGlance } from "../../state/history";
import type { Words } from "../../words";
import { valueText } from "../evaluate/parts";

const MOST_NAMED = 3;

/** Its first few settings that some namesake has otherwise. */
export function differences(words: Words, work: Draft, namesakes: Draft[], family: string): string[] {
  const differs = (name: string, value: unknown) =>
    namesakes.some(({ settings }) => JSON.stringify(settings?.[name]) !== JSON.stringify(value));
  return Object.entries(work.settings ?? {})
    .filter(([name, value]) => !isGlance(name) && differs(name, value))
    .filter(([name]) => words.has(`param.${name}`) || words.has(`param.${family}.${name}`))
    .filter(([, value]) => [value].flat().every((item) => item === null || typeof item !== "object"))
    .slice(0, MOST_NAMED)
    .map(
      ([name, value]) =>
        `${words.param(name, "", family)}: ${valueText(words, family, { name, words: [String(value)] }, value)}`,
    );
}
