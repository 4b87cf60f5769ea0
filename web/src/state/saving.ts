/** The one way from the work to a link, a snippet, a scene file or an offline copy. */

import type { Calls, Draft, StoredScene } from "../generated/messages";
import type { Lab } from "./lab";
import type { Fields } from "./links";
import { filled, PLACE, pick } from "./options";

type Question = Calls["share.stored"]["args"];

export interface Saved {
  work: Draft;
  /** For a link: all but the options and the table. */
  fields: Fields;
  shortFields: Fields;
}

/** What to ask Python. The seed of the worksheets would give their answers away, so it goes only on request. */
export function savingQuestion(
  lab: Lab,
  extent: Question["extent"],
  withSeed = false,
  withCode = true,
): Question {
  const { step, notes, options } = lab.work;
  const said = filled({
    ...notes,
    worksheet: withSeed ? notes?.worksheet : undefined,
    code: withCode ? notes?.code : undefined,
  });
  return { step, notes: said, options: pick(options, PLACE), extent };
}

export function savedFrom(lab: Lab, stored: StoredScene, options = lab.options.value): Saved {
  const table = stored.in_lesson ? undefined : (stored.narrower ?? lab.work.table);
  const work = { ...stored.scene, options, ...(table && { table }) };
  return { work, fields: stored.fields, shortFields: stored.short_fields };
}

export async function save(lab: Lab, extent: Question["extent"]): Promise<Saved> {
  return savedFrom(lab, await lab.client.call("share.stored", savingQuestion(lab, extent)));
}
