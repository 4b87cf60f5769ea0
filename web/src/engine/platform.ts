/** All that a lab takes from the place where it runs. */

import type { Bytes } from "./pack";
import type { Sandbox, SandboxListener } from "./sandbox";
import type { Transport } from "./transport";

/** Paints a figure at its size on screen, as it is saved: with no grips and no invitations. */
export type Painter = (context: CanvasRenderingContext2D) => void;

export interface Platform {
  transport: Transport;
  /** A pack that is no part of the script, such as KaTeX. */
  pack(name: string): Promise<Bytes>;
  /** The site's folder, for links and snippets to point at. Null if there is none, as in the single file. */
  home: URL | null;
  /** The whole of MelonLab as one HTML file that opens on this scene. */
  offlineCopy?(sceneJson: string | null): Promise<Blob>;
  /** Starts a Python in which it is safe to run anyone's code. */
  sandbox?(listener: SandboxListener): Sandbox;
  /** Python keeps the work, so the browser stores none. */
  keepsWork?: boolean;
  /** Hears of each painting of a figure. */
  painted?(canvas: Element, again: Painter): void;
  /** The site's first drawing waits for this. */
  headStart?(): Promise<unknown>;
}
