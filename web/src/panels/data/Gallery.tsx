/** The built-in sets: a few thumbnails in the panel, and all of them, with their credits, in a dialog. */

import { classColor } from "../../figures/theme";
import gallery from "../../generated/gallery.json";
import { MEGABYTE } from "../../state/files";
import { useLab } from "../../state/hooks";
import { Button, Dialog, Icon } from "../../ui/widgets";
import type { Opener } from "./opener";
import { shapeText } from "./TableView";

type Entry = (typeof gallery.sets)[number];

export const GROUPS = ["points", "curves", "books", "real"] as const;
const QUICK = "moons blobs circles xor spirals linear clusters pinwheel sine hills blank".split(" ");
const PENCIL = { d: "M4 16l1-4 8.5-8.5 3 3L8 15zM11.5 5.5l3 3" };
const TABLE = { d: "M3 4h14v12H3zM3 8h14M3 12h14M8 4v12" };

export function setsOf(group: (typeof GROUPS)[number]): Entry[] {
  return gallery.sets.filter((set) => set.group === group);
}

export function isDrawn(data: string): boolean {
  return [...setsOf("points"), ...setsOf("curves")].some(({ name }) => name === data);
}

function Thumbnail({ dots }: Pick<Entry, "dots">) {
  const { theme } = useLab();
  if (dots.length === 0) return <Icon icon={PENCIL} />;
  const paths = dots.map((points) => points.map(([x, y]) => `M${x} ${y}h.1`).join(""));
  return (
    <svg class="dots" viewBox="0 0 100 100" aria-hidden="true">
      {paths.map((d, colour) => (
        <path key={d} d={d} stroke={classColor(theme, colour)} />
      ))}
    </svg>
  );
}

export function Quick({ onMore }: { onMore: () => void }) {
  const lab = useLab();
  const { t } = lab.words;
  const sets = QUICK.flatMap((name) => gallery.sets.filter((set) => set.name === name));
  return (
    <div class="thumbnails">
      {sets.map(({ name, dots }) => (
        <button
          key={name}
          type="button"
          data-set={name}
          title={t(`dataset.${name}`)}
          aria-label={t(`dataset.${name}`)}
          aria-pressed={lab.scene.data === name}
          onClick={() => lab.set("data", name)}
        >
          <Thumbnail dots={dots} />
        </button>
      ))}
      <button type="button" title={t("data.all")} aria-label={t("data.all")} onClick={onMore}>
        <Icon icon={TABLE} />
      </button>
    </div>
  );
}

interface Props {
  opener: Opener;
  onClose: () => void;
}

export function Gallery(props: Props) {
  const { t } = useLab().words;
  return (
    <Dialog title={t("data.all")} wide onClose={props.onClose}>
      <OwnData {...props} />
      {[...GROUPS.slice(2), ...GROUPS.slice(0, 2)].map((group) => (
        <section key={group} class="gallery">
          <h3>{t(`data.group.${group}`)}</h3>
          {setsOf(group).map((set) => (
            <Card key={set.name} set={set} onClose={props.onClose} />
          ))}
        </section>
      ))}
    </Dialog>
  );
}

function Card({ set, onClose }: { set: Entry; onClose: () => void }) {
  const lab = useLab();
  const { t } = lab.words;
  const { name, rows, columns } = set;
  const drawn = isDrawn(name);
  const choose = () => {
    lab.set("data", name);
    onClose();
  };
  return (
    <button type="button" data-set={name} aria-pressed={lab.scene.data === name} onClick={choose}>
      {drawn && <Thumbnail dots={set.dots} />}
      <span>
        <b>{t(`dataset.${name}`)}</b>
        <span class="remark">
          {!drawn && `${shapeText(lab.words, rows, columns)} · `}
          {t(`dataset.${name}.credit`)}
        </span>
      </span>
    </button>
  );
}

function OwnData({ opener, onClose }: Props) {
  const { t } = useLab().words;
  const type = () => {
    onClose();
    opener.typing.value = true;
  };
  return (
    <section class="own-data">
      <h3>{t("data.group.own")}</h3>
      <div>
        <Button label={t("data.open")} class="primary" onClick={opener.pick} />
        <Button label={t("data.paste")} onClick={type} />
        <p class="remark">{t("data.formats", { limit: gallery.mostBytes / MEGABYTE })}</p>
      </div>
    </section>
  );
}
