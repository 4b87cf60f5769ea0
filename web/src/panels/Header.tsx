/** The family switch, the dialogs' buttons, and how the lab is shown. */

import { useLab } from "../state/hooks";
import type { Lab } from "../state/lab";
import type { Fields } from "../state/links";
import { recall, remember } from "../state/storage";
import { switchFamily } from "../state/welcome";
import { Menu } from "../ui/Menu";
import { Button, IconButton, Segments } from "../ui/widgets";
import { LANGUAGES, Words } from "../words";
import { LayoutButton } from "./LayoutButton";

const DIALOGS = ["work", "lessons", "worksheet", "compare", "share", "export"];
/** Those that the Simple layout does not keep in its menu. */
const FOREMOST = ["lessons", "share"];

function Logo() {
  return (
    <svg class="logo" viewBox="0 0 32 32" aria-hidden="true">
      <path d="M1 9a15 15 0 0 0 30 0z" fill="#1d8a5b" />
      <path d="M3.4 9a12.6 12.6 0 0 0 25.2 0z" fill="#f3f8e4" />
      <path d="M4.8 9a11.2 11.2 0 0 0 22.4 0z" fill="#ee5a5f" />
      <path d="M11.5 16 16 12l4.5 4" fill="none" stroke="#2b1b1b" stroke-width="0.9" />
      <path d="M16 12v0M11.5 16v0M20.5 16v0" stroke="#2b1b1b" stroke-width="3" stroke-linecap="round" />
    </svg>
  );
}

/** The site opens this way from now on. */
function prefer(lab: Lab, options: Fields): void {
  lab.present(options);
  if (lab.host.hasAttribute("site"))
    remember("preferences", { ...recall<Fields>("preferences"), ...options });
}

function DialogButtons({ names }: { names: string[] }) {
  const lab = useLab();
  return (
    <>
      {names
        .filter((name) => !lab.hides(name))
        .map((name) => (
          <Button
            key={name}
            label={lab.words.t(`action.${name}`)}
            class="quiet"
            data-dialog={name}
            onClick={() => (lab.dialog.value = name)}
          />
        ))}
    </>
  );
}

function Toggles() {
  const lab = useLab();
  const { t } = lab.words;
  const { history } = lab;
  return (
    <>
      {!lab.hides("undo") && (
        <>
          <IconButton icon="undo" label={t("action.undo")} disabled={!history.canUndo} onClick={lab.undo} />
          <IconButton icon="redo" label={t("action.redo")} disabled={!history.canRedo} onClick={lab.redo} />
        </>
      )}
      {!lab.hides("present") && (
        <IconButton
          icon="present"
          label={t("action.present")}
          pressed={lab.presenting.value}
          onClick={() => (lab.presenting.value = !lab.presenting.value)}
        />
      )}
      {!lab.hides("theme") && (
        <IconButton
          icon="theme"
          label={t("action.dark")}
          pressed={lab.theme.dark}
          onClick={() => prefer(lab, { theme: lab.theme.dark ? "light" : "dark" })}
        />
      )}
    </>
  );
}

export function Header() {
  const lab = useLab();
  const { t } = lab.words;
  const { family, models } = lab.fit.setup.value;
  const brief = lab.layout.value === "simple";
  const nextLanguage = LANGUAGES[(LANGUAGES.indexOf(lab.lang.value) + 1) % LANGUAGES.length] ?? "en";
  return (
    <div class={brief ? "header brief" : "header"}>
      <div class="brand">
        <Logo />
        {lab.host.hasAttribute("site") ? <h1>{t("product.name")}</h1> : <strong>{t("product.name")}</strong>}
      </div>
      {!lab.hides("family") && !lab.waiting && (
        <Segments
          label={t("param.model")}
          options={[...new Set(Object.values(models))].map((one) => [one, t(`family.${one}`)])}
          value={lab.fit.pending.value.findLast((change) => change.family)?.family ?? family}
          onChange={(family) => switchFamily(lab, family)}
          disabled={lab.locks("family")}
        />
      )}
      <div class="actions">
        <DialogButtons names={brief ? FOREMOST : DIALOGS} />
      </div>
      <div class="toggles">
        {brief ? (
          <Menu name="more" label={t("action.more")}>
            <DialogButtons names={DIALOGS.filter((name) => !FOREMOST.includes(name))} />
            <Toggles />
          </Menu>
        ) : (
          <Toggles />
        )}
        {!lab.hides("language") && (
          <Button
            label={new Words(nextLanguage).t("language.name")}
            class="quiet language"
            lang={nextLanguage}
            onClick={() => prefer(lab, { lang: nextLanguage })}
          />
        )}
      </div>
      {!brief && <LayoutButton />}
    </div>
  );
}
