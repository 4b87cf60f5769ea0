"""A tree problem whose rows are a sample of the lecturer's own: three of her columns, and two classes."""

from dataclasses import dataclass, replace
from itertools import product

from ....errors import MelonError
from ....teach.worksheets.own_table import UNUSED, Coarse, OwnTable
from ....teach.worksheets.problem import Dice
from ....worked.document import Block
from ....worked.writer import Writer
from .sheet_parts import VALUES, Row
from .worksheet import ROWS, TreeProblem, solved

FEATURES = ("A", "B", "C")
MOST_TRIED, MOST_ALIKE = 60, 2  # rows of one class


@dataclass(frozen=True)
class OwnNames:
    """Which of her columns and values the problem's placeholders stand for."""

    table: OwnTable
    columns: list[Coarse]
    classes: list[int]

    def _hers(self, writer: Writer) -> Writer:
        return replace(writer, glossary=self.table.glossary)

    def writer(self, writer: Writer) -> Writer:
        writer, target = self._hers(writer), self.table.target
        classes = [target.value_names(writer)[code] for code in self.classes]
        names = {"Y": writer.name(target.name), **dict(zip(VALUES["Y"], classes, strict=True))}
        for feature, column in zip(FEATURES, self.columns, strict=True):
            names[feature] = writer.name(column.name)
            names |= {_value(feature, code): name for code, name in enumerate(column.value_names(writer))}
        return replace(writer, glossary={writer.lang: names})

    def notes(self, writer: Writer) -> list[Block]:
        notes = [note for c in (*self.columns, self.table.target) for note in c.notes(self._hers(writer))]
        has_digits = any(char.isdigit() for column in self.columns for char in "".join(column.values))
        return [*notes, writer.note("worksheet.tree.no_cuts")] if has_digits else notes


def _value(feature: str, code: int) -> str:
    return f"{feature.lower()}{code + 1}"


def draw_from_table(model: str, table: OwnTable, dice: Dice) -> TreeProblem | None:
    usable = int((table.target.codes != UNUSED).sum())
    if len(table.features) < len(FEATURES) or len(table.target.values) < 2 or usable < ROWS:
        raise MelonError("table_too_small", rows=ROWS, features=len(FEATURES), target=table.target.name)
    columns = [table.features[k] for k in sorted(dice.shuffled(range(len(table.features)))[: len(FEATURES)])]
    classes = sorted(dice.shuffled(range(len(table.target.values)))[:2])
    rows, labels = _agreeing_rows(table, columns, classes, dice)
    choices = [sorted({row[k] for row in rows}) for k in range(len(FEATURES))]
    unseen = [case for case in product(*choices) if case not in rows]
    if len(rows) < ROWS or not unseen or any(len(values) < 2 for values in choices):
        return None
    return solved(model, FEATURES, rows, labels, dice.pick(unseen), lambda: OwnNames(table, columns, classes))


def _agreeing_rows(
    table: OwnTable, columns: list[Coarse], classes: list[int], dice: Dice
) -> tuple[list[Row], list[str]]:
    """Rows whose class is settled by two of the features or by all three, so that a small tree fits them."""
    deciding = dice.shuffled(range(len(FEATURES)))[: dice.pick((2, 3))]
    offered = [table.some_rows(columns, label, MOST_TRIED, dice) for label in classes]
    rule: dict[Row, int] = {}
    rows: list[Row] = []
    labels: list[str] = []
    first = dice.pick(range(3, ROWS - 2))
    for label in dice.shuffled([0] * first + [1] * (ROWS - first)):
        for codes in offered[label]:
            row = tuple(map(_value, FEATURES, codes))
            if (
                rows.count(row) < MOST_ALIKE
                and rule.setdefault(tuple(row[k] for k in deciding), label) == label
            ):
                rows.append(row)
                labels.append(VALUES["Y"][label])
                break
    return rows, labels
