"""``melonlab worksheet``: problems to do by hand and, apart from them, their answer key."""

from argparse import Namespace
from pathlib import Path
from random import SystemRandom

from ..errors import MelonError, notice
from ..lab.exports import PAPERS, on_pages
from ..pausing import Work
from ..teach.homework.batch import Batch
from ..teach.homework.handout import Pupil, handed_out, highest_variant, read_class
from ..teach.homework.tables import answer_sheet
from ..teach.worksheets import SEED, VARIANTS, Part, topics
from ..teach.worksheets.moodle import fewer_to_upload
from ..teach.worksheets.own_table import OwnTable
from ..words import say
from ..worked.writer import NOTATIONS
from .fitting import existing, opened, require_other
from .options import Hints, Parser, add_output
from .terminal import follow, tell, write

INSTEAD = "-"  # the key takes the sheet's place
FORMATS = (*PAPERS, "csv", "moodle")


def add_batch_options(parser: Parser, lang: str, command: str) -> None:
    """Those that say which problems were set, and for whom. Marking must be told the same."""

    def about(option: str) -> str:
        return say(lang, f"cli.{command}.{option}")

    parser.add_argument("--model", choices=topics().words, default=topics().default, help=about("model"))
    parser.add_argument("--seed", metavar="N", required=command == "mark", help=about("seed"))
    parser.add_argument("--variants", metavar="K", help=about("variants"))
    parser.add_argument("--students", metavar="FILE", help=about("students"))
    parser.add_argument("--table", metavar="FILE", help=about("table"))
    parser.add_argument("--target", metavar="COLUMN", help=say(lang, "cli.table.target"))
    parser.add_argument(
        "--ignored", metavar="COLUMN,...", action="append", help=say(lang, "cli.table.ignored")
    )
    parser.add_argument(
        "--notation", choices=NOTATIONS, default=NOTATIONS[0], help=say(lang, "param.notation")
    )


def batch_of(arguments: Namespace, seed: int) -> Batch:
    return Batch(arguments.model, seed, arguments.lang, arguments.notation, _own_table(arguments))


def _own_table(arguments: Namespace) -> OwnTable | None:
    """Opened as a scene, so that its columns are those that the page would use."""
    typed = {} if arguments.target is None else {"target": arguments.target}
    if not arguments.table:
        if typed or arguments.ignored:
            raise MelonError("needs_table", option="ignored" if arguments.ignored else "target")
        return None
    given = Namespace(file=arguments.table, model=None, typed=typed, ignored=arguments.ignored)
    return OwnTable.of(opened(given, {}).experiment)


def inputs_of(arguments: Namespace) -> list[str]:
    return [path for path in (arguments.students, arguments.table) if path]


def class_of(arguments: Namespace) -> list[Pupil]:
    return read_class(existing(arguments.students)) if arguments.students else []


def add_arguments(parser: Parser, hints: Hints) -> None:
    add_batch_options(parser, hints.lang, "worksheet")
    parser.add_argument(
        "--key", nargs="?", const=INSTEAD, metavar="FILE", help=say(hints.lang, "cli.worksheet.key")
    )
    parser.add_argument("--brief", action="store_true", help=say(hints.lang, "cli.worksheet.brief"))
    parser.add_argument(
        "--format", choices=FORMATS, default=FORMATS[0], help=say(hints.lang, "cli.worksheet.format")
    )
    add_output(parser, hints.lang)


def run(arguments: Namespace) -> None:
    lang, key, output = arguments.lang, arguments.key or (arguments.brief and INSTEAD), arguments.output
    answers: Part = "answers" if arguments.brief else "key"
    if key and output and Path(key).resolve() == Path(output).resolve():
        raise MelonError("key_is_sheet")
    for path in (key, output):
        require_other(path, *inputs_of(arguments))
    # A student could guess a fixed default, and make the key herself.
    seed = SystemRandom().randrange(int(SEED.high)) if arguments.seed is None else SEED.parse(arguments.seed)
    batch, listed = batch_of(arguments, seed), class_of(arguments)
    variants = VARIANTS.parse(arguments.variants or str(VARIANTS.high if listed else VARIANTS.default))
    pupils, for_moodle = handed_out(listed, variants), arguments.format == "moodle"

    def text(part: Part) -> Work[str]:
        if arguments.format == "csv":
            return (yield from answer_sheet(batch, part, pupils))
        if not for_moodle:
            return on_pages((yield from batch.pages(part, pupils)), arguments.format, lang)
        if part != "sheet" and key != INSTEAD:  # the quiz holds its own answers, so this is one to read
            return on_pages((yield from batch.pages(part, pupils)), PAPERS[0], lang)
        return (yield from batch.quiz(highest_variant(pupils)))

    label = say(lang, "homework.writing")
    if key and key != INSTEAD:
        write([follow(text(answers), label)], key)
    written = follow(text(answers if key == INSTEAD else "sheet"), label)
    write([written], output)
    if for_moodle:
        if fewer := fewer_to_upload(len(written.encode()), highest_variant(pupils)):
            tell([notice("cli.worksheet.too_large", variants=fewer)], lang)
        tell([notice("cli.worksheet.moodle", seed=seed)], lang)
    elif not key:
        tell([notice("cli.worksheet.no_key" if arguments.seed else "cli.worksheet.drawn", seed=seed)], lang)
    elif (
        arguments.format == "csv" or arguments.brief
    ) and not arguments.seed:  # only a full key holds the seed
        tell([notice("cli.worksheet.keep_seed", seed=seed)], lang)
