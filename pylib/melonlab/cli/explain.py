"""``melonlab explain``: the worked solution of a fit, in which every row trains, unscaled, as in homework."""

import math
from argparse import Namespace

from ..errors import MelonError
from ..evaluate.experiment import HOMEWORK
from ..lab.exports import PAPERS, on_paper
from ..lab.scenes import VIEW
from ..words import say
from .fitting import fitted, require_other
from .options import Hints, Parser, add_output, add_scene
from .terminal import write


def add_arguments(parser: Parser, hints: Hints) -> None:
    lang = hints.lang
    add_scene(parser, hints, view=[param for param in VIEW if param.place != "hidden"])
    parser.add_argument("--format", choices=PAPERS, default="markdown", help=say(lang, "cli.option.paper"))
    parser.add_argument("--step", type=int, metavar="N", help=say(lang, "cli.option.step"))
    add_output(parser, lang)


def run(arguments: Namespace) -> None:
    require_other(arguments.output, arguments.file)
    session, lang = fitted(arguments, HOMEWORK), arguments.lang
    documents = session.run.solution(session.writer(lang))
    if (step := arguments.step) is not None:
        if not 0 <= step <= session.moment.step:
            raise MelonError("no_such_step", step=step, last=session.moment.step)
        session.play(step - session.moment.step, math.inf)
        documents = iter([session.run.worked(session.moment, session.writer(lang))])
    write(on_paper(documents, arguments.format, lang), arguments.output)
