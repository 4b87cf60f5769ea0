"""The ``melonlab`` command.

Each subcommand is a module with ``add_arguments(parser, hints)`` and ``run(arguments)``. Its help is the
catalogue's ``cli.<name>``.
"""

import io
import os
import sys
from collections.abc import Sequence

from .. import __version__
from ..errors import MelonError, Notice, notice
from ..words import say
from . import explain, fit, mark, predict, worksheet
from .options import Hints, Parser, add_language
from .terminal import tell

COMMANDS = {"fit": fit, "explain": explain, "predict": predict, "worksheet": worksheet, "mark": mark}


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status: 0, 1 for bad input, or 2 for a mistyped command."""
    words = list(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    hints = Hints.of(words)
    try:
        arguments = _parser(hints).parse_args(words or ["--help"])
        COMMANDS[arguments.command].run(arguments)
        sys.stdout.flush()
    except MelonError as error:
        return _fail(error.notice, hints, 2 if error.code == "usage" else 1)
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        return _fail(notice("error.file_access", path=error.filename, cause=error.strerror), hints, 1)
    except KeyboardInterrupt:
        return _fail(notice("cli.stopped"), hints, 130)
    return 0


def _fail(message: Notice, hints: Hints, status: int) -> int:
    tell([message], hints.lang)
    return status


def _parser(hints: Hints) -> Parser:
    lang = hints.lang
    parser = Parser("melonlab", description=say(lang, "cli.about"), epilog=say(lang, "cli.examples"))
    parser.add_argument("--version", action="version", version=f"melonlab {__version__}")
    add_language(parser, lang)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, command in COMMANDS.items():
        about = say(lang, f"cli.{name}")
        subparser = commands.add_parser(name, help=about, description=about)
        command.add_arguments(subparser, hints)
        add_language(subparser, lang)
    return parser
