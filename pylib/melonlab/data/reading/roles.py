"""What each column is for: the target, a feature, or neither. These are defaults, and the user sees them."""

import re
from typing import Literal

import numpy as np

from ...arrays import Floats
from ..table import Column
from ..targets import guess_task

Reason = Literal["identifier", "date", "text", "empty", "declared"]

IDENTIFIER = re.compile(
    r"(?i:(.*[ _.-])?(id|uuid)|no\.?|nr\.?|#|index|idx|row( ?(number|names?))?|s/?n|.*code number"
    r"|(unnamed: |\.{3})[01](\.\d)?)|.*[a-z](Id|ID)|.*(编号|序号|学号|工号|单号|证号|手机号|[^\x00-\x7f]ID)"
)
MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = re.compile(
    r"(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](\d\d){1,2}|(\d{4}年)?\d\d?月\d\d?日|\d{4}年\d\d?月"
    rf"|\d\d?[- ]{MONTH}[- ,]+\d{{2,4}}|{MONTH} \d\d?,? \d{{4}}|(19|20)\d\d-[01]\d)([ T,]+\d\d?:\d\d.*)?"
    r"|\d\d?:\d\d:\d\d",
    re.IGNORECASE,
)
DATE_NAME = re.compile(r"(.*[ _])?(date|timestamp)|.*日期", re.IGNORECASE)
REMARKS = re.compile(r"remarks?|comments?|notes|备注|说明", re.IGNORECASE)
# A name that says "predict me", and the weaker hint of a name that is usually the question.
TARGET = re.compile(r"target|labels?|class|outcome|类别|标签|分类|目标|好瓜", re.IGNORECASE)
TOPIC = re.compile(
    r"survived|species|diagnosis|edib\w+|poisonous|churn|attrition|result|(sale ?)?price"
    r"|是否.+|结果|品种|房价",
    re.IGNORECASE,
)


def reason_to_ignore(column: Column, first: bool, unnamed: bool) -> Reason | None:
    known = column.values[~np.isnan(column.values)]
    if len(known) == 0:
        return "empty"
    if column.declared:
        return None
    if IDENTIFIER.fullmatch(column.name) and 2 * _distinct(column) > len(known):
        return "identifier"
    row_names = first and unnamed and not column.dialect.unnamed_among  # R's and pandas', in any order
    if column.categories is None:
        if DATE_NAME.fullmatch(column.name) and known.min() > 10_000:
            return "date"
        if row_names:  # R calls the second copy of row 3 "3.1"
            return "identifier" if 3 * _distinct(column) > len(known) < 2 * (known % 1 == 0).sum() else None
        whole = (known == np.floor(known)).all()
        return "identifier" if whole and _numbers_rows(known, first, unnamed) else None
    if row_names and len(column.categories) == len(known) > 2:
        return "identifier"
    sample = column.categories[:200]
    if sum(bool(DATE.fullmatch(text)) for text in sample) >= 0.8 * len(sample):
        return "date"
    if REMARKS.fullmatch(column.name):
        return "text"
    share = len(column.categories) / len(known)
    if (len(known) > 5 and share > 0.9) or (len(column.categories) > 30 and share > 0.5):
        phrases = sum(" " in text or len(text) > 40 for text in sample)
        return "text" if 2 * phrases > len(sample) else "identifier"
    return None


def _numbers_rows(whole: Floats, first: bool, unnamed: bool) -> bool:
    """Whether these whole numbers tell the rows apart, rather than measure them."""
    rows, steps, spaces = len(whole), np.diff(whole), np.diff(np.sort(whole))
    if first and unnamed and rows >= 10 and 2 * ((whole > 10_000) & (whole % 10 > 0)).sum() > rows:
        return len(np.unique(whole)) > 0.9 * rows  # serial numbers: long, and not round as prices are
    if (steps == 1).all():  # in a short table, 0, 1, 2, … or the years 2001, 2002, … may be measured
        return rows > (2 if first and whole[0] == 1 else 3 if unnamed else 30)
    if rows <= (10 if first else 30) or whole.min() < 0:
        return False
    # Sorted or sampled rows: so many measurements, so close together, would have had a tie by chance.
    crowded = first and spaces.min() == 1 and whole.max() < rows * min(rows / 10, 10)
    return bool(crowded or ((steps > 0).all() and whole[-1] < 1.5 * rows))


def guess_target(columns: list[Column], ignored: set[str], named: bool) -> str:
    """A column whose name says so, and otherwise the last one that could be a target."""
    usable = [c for c in columns if c.name not in ignored and 2 * np.isnan(c.values).sum() <= len(c.values)]
    varied = [c for c in usable if np.fmin.reduce(c.values) < np.fmax.reduce(c.values)] or usable or columns
    if len(varied) == 1 and not np.isnan(columns[-1].values).all():
        return columns[-1].name if columns[-1].categories is None else varied[0].name
    first, last = varied[0], varied[-1]
    by_name = [column for column in reversed(varied) if TARGET.fullmatch(column.name)]
    by_topic = [column for column in reversed(varied) if TOPIC.fullmatch(column.name)]
    if last in by_name + by_topic or last.name.lower() == "y":
        return last.name
    by_name.sort(key=lambda column: column.name.lower() == "class")  # which may be a school's, or a ship's
    if by_name and not (by_name[0].name.lower() == "class" and first in by_topic):
        return by_name[0].name
    if first.name.lower() == "y" or (first in by_topic[:1] and _is_classes(first)):
        return first.name
    if by_topic and _distinct(last) > 2 and (_is_classes(by_topic[0]) or last.categories is None):
        return by_topic[0].name
    runs = np.count_nonzero(first.values[:-1] != first.values[1:])
    sorted_by_first = runs < _distinct(first) < len(first.values) / 10
    only_label = [c for c in varied if c.categories is not None] == [first] and (last.values % 1 > 0).any()
    label_first = not named and (sorted_by_first or only_label) and not _is_classes(last)
    return first.name if label_first else last.name


def _distinct(column: Column) -> int:
    return len(np.unique(column.values[~np.isnan(column.values)]))


def _is_classes(column: Column) -> bool:
    return guess_task(column) == "classification"
