"""From the arguments to a fitted scene, through the same session that the page drives."""

import json
import re
from argparse import Namespace
from pathlib import Path

from ..data.builtin import DATASETS
from ..data.read import checked, read_file
from ..data.table import Table
from ..errors import MelonError
from ..lab.describe import data_notices
from ..lab.scenes import Draft, resolve
from ..lab.session import Session
from ..params import Settings
from ..pausing import Work
from ..words import say
from .options import models_with, reading_options
from .terminal import follow, tell

NOT_TEXT = (".xlsx", ".xls", ".ods", ".docx", ".doc", ".pdf")


def is_built_in(file: str) -> bool:
    return file in DATASETS and not Path(file).is_file()


def existing(file: str) -> Path:
    if not Path(file).exists():
        raise MelonError("no_such_data", path=file)
    return Path(file)


def require_other(output: str | None, *inputs: str) -> None:
    """A slip of the fingers must not write over the user's data, nor text under a name that hides it."""
    if output and Path(output).suffix.lower() in NOT_TEXT:
        raise MelonError("output_is_text", path=output)
    if (
        output
        and Path(output).exists()
        and any(Path(i).exists() and Path(i).samefile(output) for i in inputs)
    ):
        raise MelonError("output_is_input", path=output)


def fitted(arguments: Namespace, defaults: Settings) -> Session:
    session = opened(arguments, defaults)
    tell(data_notices(session.experiment), arguments.lang)
    follow(_advancing(session), say(arguments.lang, "cli.fitting"))
    notices = session.run.notices(session.moment.step)
    tell(
        (each for each in notices if "offer" not in each["values"]), arguments.lang
    )  # those are in the report
    return session


def opened(arguments: Namespace, defaults: Settings) -> Session:
    file, table = arguments.file, None
    draft: Draft = {"settings": defaults}
    if is_built_in(file):
        draft["data"] = file
    elif file.endswith(".json") and (scene := _scene_in(existing(file))):
        draft = scene
    else:
        options = reading_options(arguments) | checked({"target": arguments.typed.get("target")})
        table = read_file(existing(file), **options).table
    if arguments.model:
        draft["model"] = arguments.model
    draft["typed"] = arguments.typed
    try:
        if arguments.ignored:
            ignored = _ignored(arguments, draft, table)
            draft["settings"] = draft.get("settings", {}) | {"ignored": ignored}
        return Session(table).open(draft)
    except MelonError as error:
        name = error.notice["values"].get("setting", "")
        if error.code == "unknown_setting" and name in arguments.typed and (models := models_with(name)):
            choices = " / ".join(f"--model {model}" for model in models)
            raise MelonError("other_models_option", option=name.replace("_", "-"), models=choices) from None
        raise


def _ignored(arguments: Namespace, draft: Draft, table: Table | None) -> list[str]:
    """Each --ignored adds to the columns that are left out anyway. An empty one starts the list afresh."""
    sheet = resolve(draft, table).sheet
    names = sheet.values["ignored"]
    for more in map(sheet.params()["ignored"].parse, arguments.ignored):
        names = [*names, *more] if more else []
    return list(dict.fromkeys(names))


def _scene_in(path: Path) -> Draft | None:
    """A scene file saved from the page. Any other JSON is left to the reader, which names its formats."""
    content = path.read_bytes()
    try:
        draft: Draft = json.loads(content)
    except (ValueError, RecursionError):
        if re.match(rb'\s*{\s*"version"', content):  # but cut short
            raise MelonError("not_a_scene") from None
        return None
    if not isinstance(draft, dict) or not isinstance(draft.get("data", ""), str):
        return None
    return None if draft.keys().isdisjoint({"version", "model", "data", "table"}) else draft


def _advancing(session: Session) -> Work[None]:
    while not session.advance(0.2):
        yield session.progress
