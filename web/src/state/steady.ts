/** Python sends everything afresh with each change, and most of it is as it was. */

import { computed, type ReadonlySignal } from "@preact/signals";

/** Like `computed`, for plain data: it stays the same object, and wakes nobody, while it says the same. */
export function steady<Value>(read: () => Value): ReadonlySignal<Value> {
  let last: { text: string; value: Value } | undefined;
  return computed(() => {
    const value = read();
    const text = JSON.stringify(value);
    if (!last || text !== last.text) last = { text, value };
    return last.value;
  });
}
