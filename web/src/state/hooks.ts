/** How components reach their lab, and ask Python for more than a frame holds. */

import { computed, type ReadonlySignal } from "@preact/signals";
import { createContext } from "preact";
import { useContext, useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Callable, noticeOf } from "../engine/client";
import type { Calls, Notice, Streams } from "../generated/messages";
import type { Lab } from "./lab";
import { Tween } from "./motion";
import { steady } from "./steady";

export const LabContext = createContext<Lab | null>(null);

export function useLab(): Lab {
  return useContext(LabContext) as Lab;
}

/** One of the scene's settings. Unlike reading `lab.scene`, it leaves the component be when others change. */
export function useSetting(name: string): unknown {
  const lab = useLab();
  return useMemo(() => steady(() => lab.scene.settings[name]), [name]).value;
}

/** While it is given rows, and until it is unmounted, a component has all other rows fade. */
export function useLitRows(rows: Iterable<number> | null | undefined): void {
  const { litRows } = useLab();
  useEffect(() => {
    if (!rows) return;
    litRows.value = new Set(rows);
    return () => (litRows.value = null);
  }, [rows]);
}

/** Runs from 0 to 1 at first and whenever `key` changes, unless that is null. Read it inside a figure's `draw`. */
export function useMotion(key: unknown, milliseconds: number): ReadonlySignal<number> {
  const [tween] = useState(() => new Tween());
  useLayoutEffect(() => {
    if (key !== null) tween.start(milliseconds);
    return () => tween.finish();
  }, [key]);
  return tween.share;
}

/** For work that a button starts: `run` it, and show whether it is `busy` and why it was refused. */
export function useTask() {
  const lab = useLab();
  const [state, setState] = useState<{ busy: boolean; error?: Notice }>({ busy: false });
  const run = async (work: () => Promise<void>) => {
    setState({ busy: true });
    setState({ busy: false, error: await lab.during(work()).then(() => undefined, noticeOf) });
  };
  return { ...state, run };
}

/** The value stays while a newer one is on its way. */
export interface Answer<Value> {
  value?: Value;
  error?: Notice;
  running: boolean;
  /** The value answers an earlier question than the one being worked on. */
  standsIn?: boolean;
}

/**
 * The result of a call, asked again when the arguments or `key` change. The key is by default the moment on
 * show; pass `lab.fitKey.value` for what does not depend on the step. Null arguments ask nothing.
 */
export function useCall<Name extends Callable>(name: Name, args: Calls[Name]["args"] | null, key?: unknown) {
  const { client } = useLab();
  return useAnswer<Calls[Name]["result"]>(name, args, key, async function* (moment) {
    if (args) yield await client.call(name, { ...args, ...moment });
  });
}

/** The same for a stream, whose latest value it gives. New or null arguments, or unmounting, cancel it. */
export function useStream<Name extends keyof Streams>(
  name: Name,
  args: Streams[Name]["args"] | null,
  key?: unknown,
) {
  const { client, fit } = useLab();
  // Streams are long work, and would slow an unfinished fit several times over.
  const now = fit.fitting.value ? null : args;
  return useAnswer<Streams[Name]["result"]>(name, now, key, async function* (moment) {
    if (now) yield* client.stream(name, { ...now, ...moment });
  });
}

function useAnswer<Value>(
  name: string,
  args: object | null,
  key: unknown,
  ask: (moment: { at_step?: number }) => AsyncGenerator<Value>,
): Answer<Value> {
  const lab = useLab();
  const { fit, client, transport } = lab;
  const heldStep = useMemo(() => computed(() => lab.heldStep), [lab]);
  const stepAsked = key === undefined ? heldStep.value : undefined;
  const [answer, setAnswer] = useState<Answer<Value>>({ running: args !== null });
  const answeredBy = useRef<unknown>(null);
  const previous = useRef(Promise.resolve());
  const revision = fit.revision.value;
  // A key of the caller's own is asked about once, so it waits for the fit to finish.
  const asked = useRef<unknown>(undefined);
  if (revision > 0 && (key === undefined || !fit.busy.value)) asked.current = key ?? revision;
  const worker = useRef("0 0");
  if (!fit.busy.value && transport.state.value.phase === "ready")
    worker.current = `${transport.generation.value} ${fit.venue.codeRun.value}`;
  // What the user's code worked out goes with it.
  const isWithdrawn = () => answeredBy.current !== null && answeredBy.current !== client.sandboxed.value;

  useEffect(() => {
    if (asked.current === undefined) return;
    let wanted = true;
    const follow = async () => {
      if (!wanted) return;
      const stays = !isWithdrawn();
      setAnswer(({ value }) => ({
        value: stays ? value : undefined,
        running: args !== null,
        standsIn: true,
      }));
      answeredBy.current = client.sandboxFor(name, args ?? {});
      let error: Notice | undefined;
      let passing = false;
      try {
        for await (const value of ask({ at_step: heldStep.peek() })) {
          // Even a stale value is newer than the one on show, as questions are put one at a time.
          if (value !== null) setAnswer({ value, running: true, standsIn: !wanted });
          if (!wanted) return;
        }
      } catch (thrown) {
        error = noticeOf(thrown);
        passing = client.isInterruption(thrown) || error.key === "error.no_model_yet";
      }
      // An answer about an earlier model lasts only while the next is on its way.
      const lasts = !error || (passing && fit.frame.peek() !== null);
      if (wanted)
        setAnswer(({ value }) => ({
          value: lasts ? value : undefined,
          error: passing ? undefined : error,
          running: false,
        }));
    };
    previous.current = previous.current.then(follow);
    return () => {
      wanted = false;
    };
  }, [name, JSON.stringify(args), asked.current, stepAsked, worker.current]);
  return isWithdrawn() ? { running: args !== null } : answer;
}
