"""From the arguments to a fitted scene, through the same session that the page drives."""

from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..data.builtin import DATASETS
from ..data.read import read_file
from ..data.table import Table
from ..errors import MelonError
from ..lab.describe import data_notices
from ..lab.scenes import Draft
from ..lab.session import Session
from ..params import Settings
from ..words import say
from .options import reading_options
from .terminal import follow, tell


def is_built_in(file: str) -> bool:
    return file in DATASETS and not Path(file).is_file()


def read(arguments: Namespace, **options: Any) -> Table:
    if not Path(arguments.file).exists():
        raise MelonError("no_such_data", path=arguments.file)
    return read_file(arguments.file, **reading_options(arguments), **options).table


def fitted(arguments: Namespace, defaults: Settings) -> Session:
    draft: Draft = {"settings": defaults, "typed": arguments.typed}
    if arguments.model:
        draft["model"] = arguments.model
    if is_built_in(arguments.file):
        session = Session().open({**draft, "data": arguments.file})
    else:
        session = Session(read(arguments)).open(draft)
    tell(data_notices(session.experiment), arguments.lang)
    follow(_advancing(session), say(arguments.lang, "cli.fitting"))
    tell(session.run.notices(session.moment.step), arguments.lang)
    return session


def _advancing(session: Session) -> Iterator[float]:
    while not session.advance(0.2):
        yield session.progress
