import type { Notice } from "../generated/messages";

/** The runtime could not do something. `notice` tells the user why, and what to do. */
export class RuntimeFailure extends Error {
  readonly notice: Notice;

  constructor(code: string, values: Record<string, string> = {}) {
    super([code, ...Object.values(values)].join(": "));
    this.notice = { key: `runtime.${code}`, values };
  }
}
