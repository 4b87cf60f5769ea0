/** The four optimisers from one start, which can be dragged about a map of the loss. */

import { useEffect, useRef, useState } from "preact/hooks";
import type { Axes } from "../../figures/axes";
import type { Point, Stage } from "../../figures/marks";
import type { NetworkPicture, Race as RaceFacts } from "../../generated/messages";
import { newDrag } from "../../state/history";
import { useLab, useMotion, useStream } from "../../state/hooks";
import { Figure } from "../../ui/Figure";
import { Button, IconButton, Message, Select } from "../../ui/widgets";
import { brief } from "../../words";
import { lossMarks, mapAxes, nameOf, runnerMarks, START, terrainMarks } from "./course";
import { NumberBox } from "./NumberBox";
import { nameOfTag } from "./tags";

const MOVES = ["two", "all"];
const RACE_MS = 3000;
const KEY_STEP = 0.25;
const KEYS: Record<string, number[]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowDown: [0, -1],
  ArrowUp: [0, 1],
};

/** A new start waits until the race in hand is over. If it cut that short, none would end during a drag. */
function useRace() {
  const lab = useLab();
  const { settings, step } = lab.fit.accepted.value;
  const [start, setStart] = useState(settings.race_start as number[]);
  const { race_rate: rate, race_moves: moves, race_weights: weights } = settings;
  const key = JSON.stringify([lab.fitKey.value, step, rate, moves, weights]);
  const answer = useStream("neural.race", lab.player.playing.value ? null : { start }, key);
  useEffect(() => {
    if (!answer.running) setStart(settings.race_start as number[]);
  }, [answer.running, String(settings.race_start)]);
  return answer;
}

function Course({ race, names, replays }: { race: RaceFacts; names: string[]; replays: number }) {
  const lab = useLab();
  const { t } = lab.words;
  const [{ xs, ys }] = race.lanes;
  const own = lab.scene.settings.race_start as number[];
  const [x, y] = race.own_start && own.length === 2 ? own : [xs[0], ys[0]];
  // The runners set off when the race is first seen. Under the hand, the whole paths follow at once.
  const [movedAt, setMovedAt] = useState(-1);
  const share = useMotion(movedAt === replays ? null : replays, RACE_MS);
  const frame = useRef<Axes>(null);

  const moveTo = (across: number, up: number, gesture: string) => {
    const [left, right, bottom, top] = race.map.bounds;
    const within = (value: number, low: number, high: number) =>
      Math.round(100 * Math.max(low + 0.01, Math.min(high - 0.01, value))) / 100;
    const start = [within(across, left, right), within(up, bottom, top)];
    setMovedAt(replays);
    void lab.change({ settings: { race_start: start, race_weights: race.weights } }, gesture);
  };
  const follower = () => {
    const [axes, gesture] = [frame.current, newDrag()];
    return (point: Point) => axes && moveTo(axes.x.invert(point.x), axes.y.invert(point.y), gesture);
  };
  const nudge = (event: KeyboardEvent) => {
    const way = KEYS[event.key];
    if (way) moveTo(x + KEY_STEP * way[0], y + KEY_STEP * way[1], START);
    return way !== undefined;
  };
  const draw = (stage: Stage) => {
    const axes = mapAxes(stage, race, names);
    if (!stage.saved) frame.current = axes;
    return [
      { kind: "group" as const, clip: axes.box, marks: terrainMarks(stage, axes, race) },
      ...axes.marks,
      ...runnerMarks(stage, axes, race, { x, y }, share.value),
    ];
  };
  const ends = race.lanes.map((lane) => `${nameOf(lab, lane)} ${brief(lane.losses[lane.losses.length - 1])}`);
  const start = `${names[0]} = ${brief(xs[0])}, ${names[1]} = ${brief(ys[0])}`;
  return (
    <div class="network-pair network-course">
      <Figure
        name="race"
        description={t("neural.race.description", { start, ends: ends.join(", ") })}
        draw={draw}
        onPress={follower}
        onPick={(tag, point) => tag !== START && follower()(point)}
        onKey={nudge}
      />
      <Figure
        name="race-losses"
        description={t("neural.race.losses", { ends: ends.join(", ") })}
        draw={(stage) => lossMarks(stage, race, share.value)}
      />
    </div>
  );
}

export function Race({ picture: { layers } }: { picture: NetworkPicture }) {
  const lab = useLab();
  const { t } = lab.words;
  const { race_rate: rate, race_moves: moves } = lab.scene.settings;
  const { value: race, error } = useRace();
  const [replays, setReplays] = useState(0);
  const playing = lab.player.playing.value;
  const chooseAxis = (weights: string[], axis: number, choice: string) => {
    const swapped = weights.map((old, at) => (at === axis ? choice : old === choice ? weights[axis] : old));
    lab.configure({ race_weights: swapped, race_start: [] });
  };
  return (
    <>
      <Message notice={error} />
      {race && !playing ? (
        <Course race={race} names={race.weights.map((tag) => nameOfTag(layers, tag))} replays={replays} />
      ) : (
        <p class="empty">{t(playing ? "neural.race.paused" : "status.training")}</p>
      )}
      {race && (
        <p class="remark network-race">
          {t(`neural.race.${moves === "all" ? "all" : "two"}`, { rows: race.rows })}
        </p>
      )}
      <div class="toolbar">
        <Button
          class="network-replay"
          label={t("neural.race.replay")}
          onClick={() => setReplays(replays + 1)}
        />
        <NumberBox
          label="η"
          title={t("param.race_rate")}
          value={Number(rate)}
          onChange={(typed) => lab.set("race_rate", typed)}
        />
        <span class="network-group on-request">
          <Select
            label={t("param.race_moves")}
            options={MOVES.map((word) => [word, t(`param.race_moves.is.${word}`)])}
            value={String(moves)}
            onChange={(word) => lab.set("race_moves", word)}
          />
          {race?.weights.map((tag, axis) => (
            <Select
              key={axis}
              label={t(axis ? "param.y_axis" : "param.x_axis")}
              options={race.choices.map((one) => [one, `${axis ? "↑" : "→"} ${nameOfTag(layers, one)}`])}
              value={tag}
              onChange={(choice) => chooseAxis(race.weights, axis, choice)}
            />
          ))}
        </span>
        {race?.own_start && (
          <IconButton
            icon="erase"
            label={t("neural.race.usual_start")}
            onClick={() => lab.set("race_start", [])}
          />
        )}
      </div>
    </>
  );
}
