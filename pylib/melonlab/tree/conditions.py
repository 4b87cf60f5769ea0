"""What a branch says about a row, in the data's own names."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from ..arrays import Array
from ..data.schema import Schema
from ..data.table import number_text
from .structure import ANY, NONE, Tests, Tree, subset_values

Relation = Literal["≤", ">", "=", "≠", "∈", "∉"]


class Condition(NamedTuple):
    feature: int
    name: str
    relation: Relation
    threshold: float | None = None
    values: tuple[str, ...] = ()

    def comparison(self, rename: Callable[[str], str] = str, exact: bool = False) -> str:
        """Such as ``≤ 0.3815`` or ``∈ {a, b}``. Unless it is exact, a long list is cut short."""
        if self.threshold is not None:
            return f"{self.relation} {number_text(self.threshold) if exact else in_full(self.threshold)}"
        shown = self.values if exact or len(self.values) <= 8 else self.values[:6]
        listed = ", ".join(map(rename, shown)) + ("" if shown == self.values else f", … ({len(self.values)})")
        return f"{self.relation} {listed}" if self.relation in "=≠" else f"{self.relation} {{{listed}}}"

    def text(self, rename: Callable[[str], str] = str, exact: bool = False) -> str:
        return f"{rename(self.name)} {self.comparison(rename, exact)}"


def in_full(number: float) -> str:
    """Every figure of it, with a true minus sign."""
    return "∞" if number == ANY else number_text(number).replace("-", "−")


def condition(tests: Tests, members: Array, schema: Schema, node: int, branch: int) -> Condition:
    feature = int(tests.feature[node])
    name, categories = schema.names[feature], schema.categories[feature]
    if not categories:
        return Condition(feature, name, ">" if branch else "≤", float(tests.threshold[node]))
    if tests.subset[node] == NONE:
        return Condition(feature, name, "=", values=(categories[branch],))
    subset = subset_values(members, int(tests.subset[node]))
    inside = branch == 0
    if len(categories) - len(subset) < len(subset) + (not inside):  # the other values make the shorter list
        subset, inside = sorted(set(range(len(categories))) - set(subset)), not inside
    values = tuple(categories[value] for value in subset)
    if len(values) == 1:
        return Condition(feature, name, "=" if inside else "≠", values=values)
    return Condition(feature, name, "∈" if inside else "∉", values=values)


def condition_into(tree: Tree, schema: Schema, node: int) -> Condition:
    parent = int(tree.parent[node])
    return condition(tree.tests, tree.members, schema, parent, node - int(tree.tests.first_child[parent]))


def simplified(conditions: Iterable[Condition]) -> list[Condition]:
    """Without the bounds that a later one on the same side makes needless."""
    kept: dict[object, Condition] = {}
    for each in conditions:
        kept[each if each.threshold is None else (each.feature, each.relation)] = each
    return list(kept.values())
