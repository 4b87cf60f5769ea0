/** The user's own tables that are not on show. */

import type { Draft } from "../generated/messages";
import type { Lab } from "./lab";
import { keptTable, tablesAside } from "./storage";

/** The name of the file that a table put aside came from. */
export function fileOf({ aside }: Draft, id: string): string | undefined {
  return aside?.elsewhere?.[id]?.[""]?.file;
}

/** It comes back with all that was made or chosen on it. */
export async function turnToTable(lab: Lab, id: string): Promise<void> {
  const table = lab.tables.get(id) ?? (await lab.during(keptTable(id)));
  if (table) await lab.change({ data: "table", table });
  else lab.report({ key: "share.table_not_kept", values: {} });
}

/** The first of the names made from 1, 2, 3, … with which that of none of her tables begins. */
export function unusedName({ scene }: Lab, numbered: (number: number) => string): string {
  const names = [scene.file, ...tablesAside(scene).map((id) => fileOf(scene, id))];
  let number = 1;
  while (names.some((name) => `${name} `.startsWith(`${numbered(number)} `))) number++;
  return numbered(number);
}
