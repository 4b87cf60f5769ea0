/** The example that the build fitted, shown while Python loads. */

import { decode } from "../engine/client";
import type { DataFacts, Document, Scores, Setup } from "../generated/messages";
import stored from "../generated/opening.json";

interface Opening {
  setup: Setup & { data: DataFacts };
  worked: Record<string, { step: Document; focus: null }>;
  scores: Scores;
}

const bytes = Uint8Array.from(atob(stored.buffer), (character) => character.charCodeAt(0));
export const OPENING = decode(stored.text, bytes.buffer) as Opening;
