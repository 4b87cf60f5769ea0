/** What a family of models adds to the shared frame. */

import type { FunctionComponent } from "preact";
import type { Axes } from "../figures/axes";
import type { LegendEntry } from "../figures/legend";
import type { Mark, Point, Stage } from "../figures/marks";
import type { PlotStage } from "../figures/plot";
import type { Notice } from "../generated/messages";
import type { Lab } from "../state/lab";
import type { Insets } from "../ui/Blocks";

export interface Tab<Picture = never> {
  /** Unique in the whole lab: links and `hide` name it. */
  id: string;
  /** A catalogue key. */
  label: string;
  View: FunctionComponent<{ picture: Picture }>;
  when?: (lab: Lab) => boolean;
  /** Until she chooses a tab, this one is shown in place of the first. */
  opensFirst?: (lab: Lab) => boolean;
  /** It has next to nothing to show at this moment, so a lecture leads with the data. */
  isBare?: (lab: Lab) => boolean;
  /** It can be shown while there is no model, and so no picture. */
  standsAlone?: boolean;
  /** A model's tab that has no use for the data beside it. In Simple it takes that room too. */
  wide?: boolean;
}

/** `Picture` is what the family's `Run.picture` returns in Python. */
export interface FamilyView<Picture = never> {
  modelTabs: Tab<Picture>[];
  /** Its own first tab would tell a newcomer little about this model of a real table. */
  isOpaque?: (lab: Lab, picture?: Picture) => boolean;
  /** The model has no answers yet, or they are a secret, so no score is shown. */
  isUnscored?: (picture: Picture) => boolean;
  /** A message for the timeline in place of the step's own, which would give a secret away. */
  caption?: (picture: Picture) => string | undefined;
  /** After the plot and the table. */
  dataTabs?: Tab<Picture>[];
  /** After the worked step. */
  workedTabs?: Tab<Picture>[];
  /** Before the scores. */
  scoreTabs?: Tab<Picture>[];
  /** The model on the data's plot: marks under and over the points, and what they add to the legend. */
  under?: (picture: Picture, stage: PlotStage, lab: Lab) => Mark[];
  over?: (picture: Picture, stage: PlotStage, lab: Lab) => Mark[];
  legend?: (picture: Picture, stage: Stage & Pick<PlotStage, "plot" | "regions">) => LegendEntry[];
  /** A press on the plot. Returning a function starts a drag of one of its marks, and that follows the pointer. */
  grab?: (
    lab: Lab,
    tag: string | undefined,
    start: Point,
    axes: Axes,
  ) => ((point: Point) => void) | undefined;
  /** The same by keyboard: a key pressed on the plot, with this tag under the cursor. True if it was used. */
  nudge?: (lab: Lab, tag: string | undefined, event: KeyboardEvent) => boolean;
  /** One of the run's notices is on show beside its cause, and so is left out of the lab's messages. */
  tellsItself?: (lab: Lab, notice: Notice) => boolean;
  /** Its own controls for some of its settings, by name, in place of the usual ones. */
  settings?: Record<string, FunctionComponent>;
  /** Controls below the plot. */
  PlotTools?: FunctionComponent<{ picture: Picture }>;
  /** Controls on the timeline. */
  TimeTools?: FunctionComponent<{ picture: Picture }>;
  /** Controls beside the worked step's title. */
  StepTools?: FunctionComponent<{ picture: Picture }>;
  /** The figures that its worked steps, worksheets and lessons name. A name is unique in the whole lab. */
  insets?: Insets;
  /** The control with which a user makes a step her own way. Practice puts the keyboard on its `.chooser`. */
  chooser?: {
    /** Its name for `show` and `hide`, whose label is the message `part.<name>`. */
    part: string;
    lockable?: boolean;
    /** The key of the label with which Practice offers it. */
    offer?: string;
  };
  /** The view settings that change what Practice asks about a step. */
  practiceSettings?: string[];
  /** The names of the files that its own exports are saved as. */
  exportFiles?: Record<string, string>;
}
