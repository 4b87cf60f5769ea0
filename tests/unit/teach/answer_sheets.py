"""Students' rows of answers, right unless changed, for the tests of marking."""

import csv
import io
from functools import cache

from melonlab.teach.homework.batch import Batch
from melonlab.teach.worksheets.answers import answer_text

SEED = "508311742"
IDS = ["entropy", "gain1", "gain2", "gain3", "root", "leaves", "prediction"]
batch_of = cache(lambda model="id3", lang="en": Batch(model, int(SEED), lang))


def row(student, variant, model="id3", lang="en", **changes):
    right = {q.id: answer_text(q) for q in batch_of(model, lang).questions(variant)}
    return {"student": student, "variant": str(variant), **right, **changes}


def as_text(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([rows[0], *(each.values() for each in rows)])
    return text.getvalue()


def table(text):
    return [*csv.DictReader(io.StringIO(text.removeprefix("\ufeff")))]
