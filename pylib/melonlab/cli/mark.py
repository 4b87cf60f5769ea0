"""``melonlab mark``: a gradebook, feedback and a chart, from a class's collected answers."""

import sys
from argparse import Namespace
from pathlib import Path

from ..errors import Notice, notice
from ..lab.exports import EXTENSIONS, PAPERS, Paper, on_pages
from ..pausing import Work
from ..teach.homework.chart import as_svg, as_text, charts
from ..teach.homework.collected import read_answers
from ..teach.homework.feedback import feedback, file_names
from ..teach.homework.gradebook import Gradebook, mark_class, summary
from ..teach.homework.handout import handed_out
from ..teach.homework.tables import gradebook_csv, said
from ..teach.worksheets import SEED, VARIANTS
from ..words import say
from .fitting import existing, require_other
from .options import Hints, Parser, add_output, add_reading, reading_options
from .terminal import follow, tell, write
from .worksheet import add_batch_options, batch_of, class_of, inputs_of


def add_arguments(parser: Parser, hints: Hints) -> None:
    def about(option: str) -> str:
        return say(hints.lang, f"cli.mark.{option}")

    parser.add_argument("file", metavar="FILE", help=about("file"))
    add_batch_options(parser, hints.lang, "mark")
    parser.add_argument("--feedback", metavar="FOLDER", help=about("feedback"))
    parser.add_argument("--format", choices=PAPERS, default=PAPERS[0], help=about("format"))
    parser.add_argument("--chart", metavar="FILE.svg", help=about("chart"))
    add_output(parser, hints.lang)
    add_reading(parser, hints.lang, ("encoding", "sheet", "delimiter", "skip"))


def run(arguments: Namespace) -> None:
    lang, pupils = arguments.lang, class_of(arguments)
    for output in (arguments.output, arguments.chart):
        require_other(output, arguments.file, *inputs_of(arguments))
    batch = batch_of(arguments, SEED.parse(arguments.seed))
    variants = VARIANTS.parse(arguments.variants or str(VARIANTS.high))
    collected = read_answers(existing(arguments.file), batch, reading_options(arguments), bool(pupils))
    pupils = handed_out(pupils, variants) if pupils else []
    book = follow(mark_class(batch, collected, variants, pupils), say(lang, "homework.marking"))
    write([gradebook_csv(book)], arguments.output)
    stale: list[Notice] = []
    if arguments.feedback:
        folder = Path(arguments.feedback)
        written = follow(_write_feedback(book, folder, arguments.format), say(lang, "homework.writing"))
        stale = _left_over(folder, written)
    if arguments.chart:
        write([as_svg(charts(book))], arguments.chart)
    if sys.stderr.isatty():
        print(as_text(charts(book)), file=sys.stderr)
    doubts = [
        notice(
            "homework.at_line" if entry.line else "homework.of_student",
            line=entry.line,
            student=entry.in_full or "?",
            doubt=said(doubt["notice"], lang),
        )
        for entry in book.entries
        for doubt in entry.doubts
    ]
    tell([*book.notes, *doubts, *summary(book), *book.warnings, *stale], lang)


def _write_feedback(book: Gradebook, folder: Path, paper: Paper) -> Work[set[Path]]:
    folder.mkdir(parents=True, exist_ok=True)
    named = {folder / f"{name}.{EXTENSIONS[paper]}": entry for name, entry in file_names(book)}
    for done, (path, entry) in enumerate(named.items(), 1):
        text = on_pages([feedback(book, entry)], paper, book.batch.lang)
        write([text], str(path))
        yield done / len(named)
    return set(named)


def _left_over(folder: Path, written: set[Path]) -> list[Notice]:
    """What could be taken for feedback, and was not written now. It is hers, so it is only named."""
    found = {path for paper in PAPERS for path in folder.glob(f"*.{EXTENSIONS[paper]}") if path.is_file()}
    # Where letter case is ignored, a file that was written over keeps its old spelling.
    names = sorted(path.name for path in found - written if not any(map(path.samefile, written)))
    return [notice("homework.left_over", folder=str(folder), names=", ".join(names))] if names else []
