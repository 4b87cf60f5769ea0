"""``melonlab predict``: a saved model's predictions for the rows of a file."""

import sys
from argparse import Namespace

from ..data.builtin import load_dataset
from ..export.matching import cautions, matched, read_rows
from ..export.model_file import load
from ..export.predictions import predictions, side_by_side, spreadsheet_csv
from ..export.prepared import PreparedModel
from ..words import say
from .fitting import existing, is_built_in, require_other
from .options import Hints, Parser, add_output, add_reading, reading_options
from .terminal import follow, one_line, tell, write


def add_arguments(parser: Parser, hints: Hints) -> None:
    parser.add_argument("model", metavar="MODEL.json", help=say(hints.lang, "cli.option.model_file"))
    parser.add_argument("file", metavar="FILE", help=say(hints.lang, "cli.option.rows"))
    add_output(parser, hints.lang)
    add_reading(parser, hints.lang)


def run(arguments: Namespace) -> None:
    require_other(arguments.output, arguments.file, arguments.model)
    model = PreparedModel.around(load(arguments.model))
    if is_built_in(arguments.file):
        table = load_dataset(arguments.file)
    else:
        reading = read_rows(model, existing(arguments.file), **reading_options(arguments))
        tell(reading.doubts, arguments.lang)
        table = reading.table
    rows = matched(model, table)
    added = follow(predictions(model, rows, arguments.lang), say(arguments.lang, "cli.predicting"))
    tell(cautions(model, rows), arguments.lang)
    text = spreadsheet_csv(side_by_side(table, added))
    if not arguments.output and sys.stdout.isatty():
        text = "".join(one_line(line) + "\n" for line in text.removeprefix("\ufeff").split("\r\n")[:-1])
    write([text], arguments.output)
