/** One page of code: its editor, Run and Stop, and what came of running it. */

import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Editor as Handle } from "../../editor";
import type { Fault } from "../../generated/messages";
import { download } from "../../state/files";
import { useLab, useTask } from "../../state/hooks";
import { Menu } from "../../ui/Menu";
import { Button, Message } from "../../ui/widgets";
import { languageTag } from "../../words";
import { Editor } from "./Editor";
import type { CodePage } from "./pages";

interface Props {
  page: CodePage;
  onRun?(): void;
  /** These come first in its toolbar. */
  children?: ComponentChildren;
}

export function CodeSheet({ page, onRun, children }: Props) {
  const lab = useLab();
  const { t } = lab.words;
  const { desk, code } = lab;
  const { name, example } = page;
  const editor = useRef<Handle>(null);
  const task = useTask();
  const [text, phase] = [desk.textOf(name, example), code.phase.value];
  const origin = desk.originOf(name, text, example);
  useEffect(() => void (phase === "idle" && !lab.host.inert && code.warm()), [phase]);
  useEffect(() => {
    desk.onShow.value = name;
    return () => (desk.onShow.value = null);
  }, [name]);
  useEffect(() => {
    if (desk.originOf(name, text) === "foreign") desk.see(text);
  }, [text]);

  const run = () =>
    task.run(async () => {
      onRun?.();
      if (await desk.run(name, example)) await page.ran?.();
    });
  const isLast = desk.lastRun.value?.page === name;
  const fault = code.error.value;
  const isOwnFault = fault !== null && (fault.page ? fault.page === name : isLast);
  const unchanged = desk.tried.value[name] === text;
  const busy = phase === "starting" || phase === "running";
  const hasRun = desk.parts.value.some((part) => part.name === name) || (isLast && phase === "ran");
  const status = busy
    ? phase
    : hasRun && !unchanged
      ? "changed"
      : hasRun && !fault && !page.below
        ? "finished"
        : "";
  const mine = desk.versions(name).find((one) => !one.borrowed && one.text.trim() && one.text !== example);
  return (
    <div class="code-sheet" data-page={name} data-origin={origin}>
      <div class="toolbar">
        {children}
        <Button
          label={page.action ?? t("editor.run")}
          class="primary"
          title={t("editor.keys")}
          onClick={run}
        />
        <Button label={t("action.stop")} disabled={phase === "idle"} onClick={() => code.stop()} />
        <FileMenu page={page} text={text} perform={task.run} />
      </div>
      <div class="code-about">{page.about}</div>
      {origin !== "mine" && (
        <Message notice={{ key: `editor.${origin}`, values: {} }} quiet warning={origin === "foreign"}>
          {mine && <Button label={t("editor.mine")} onClick={() => desk.restore(name, mine.text)} />}
        </Message>
      )}
      <Editor
        key={name}
        editor={editor}
        text={text}
        label={t("editor.label", { page: page.label })}
        faultyLine={isOwnFault && unchanged ? fault.line : null}
        onEdit={(edited) => desk.write(name, edited, example)}
        onRun={run}
      />
      <p class="remark code-status">
        <span role="status">{status && t(`editor.${status}`)}</span>
        <span class="code-keys">{t("editor.keys")}</span>
      </p>
      <div class="code-results">
        {fault && (isOwnFault || fault.page || !fault.line) && (
          <FaultMessage
            fault={fault}
            goTo={(line) => (isOwnFault ? editor.current?.goTo(line) : lab.note("code_page", fault.page))}
          />
        )}
        <Message notice={task.error} />
        {page.below}
        {isLast && <Output />}
      </div>
    </div>
  );
}

function FaultMessage({ fault: { notice, line, calls }, goTo }: { fault: Fault; goTo(line: number): void }) {
  const { t, tell } = useLab().words;
  const callers = [...new Set(calls.map((call) => call.line))].filter((caller) => caller !== line);
  const isError = notice.key !== "runtime.code_stopped";
  return (
    <div class={isError ? "message error" : "message"} role={isError ? "alert" : "status"}>
      <span>
        {tell(notice)}
        {callers.length > 0 && (
          <small>{t("editor.called_from", { lines: callers.reverse().join(", ") })}</small>
        )}
      </span>
      {line !== null && <Button label={t("editor.line", { line })} onClick={() => goTo(line)} />}
    </div>
  );
}

function Output() {
  const { code, words } = useLab();
  const box = useRef<HTMLElement>(null);
  const output = code.output.value;
  useEffect(() => box.current?.scrollTo(0, box.current.scrollHeight), [output]);
  if (!output) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section ref={box} class="code-output" tabIndex={0} aria-label={words.t("editor.output")}>
      {output}
    </section>
  );
}

interface FileMenuProps {
  page: CodePage;
  text: string;
  perform(work: () => Promise<void>): void;
}

function FileMenu({ page: { name, example, script }, text, perform }: FileMenuProps) {
  const { desk, words, lang } = useLab();
  const { t } = words;
  // With "my_", so that the file cannot hide a module of Python's own.
  const save = async () => download(`my_${name.replace(/\W/g, "_")}.py`, (await script?.(text)) ?? text);
  const earlier = desk.versions(name).filter((one) => ![text, example].includes(one.text) && one.text.trim());
  const when = (time: number) =>
    new Date(time).toLocaleString(languageTag(lang.value), { dateStyle: "medium", timeStyle: "medium" });
  return (
    <Menu name="code" label={t("editor.more")}>
      <Button label={t("editor.download")} class="quiet" onClick={() => perform(save)} />
      <Button
        label={t("editor.reset")}
        class="quiet"
        disabled={text === example}
        onClick={() => desk.restore(name, example)}
      />
      {earlier.map((one) => (
        <Button
          key={one.text}
          label={t("editor.version", { time: when(one.time) })}
          class="quiet"
          onClick={() => desk.restore(name, one.text, one.borrowed)}
        />
      ))}
    </Menu>
  );
}
