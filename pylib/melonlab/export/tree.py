"""A fitted tree as rules, as a Graphviz drawing, and as Python that needs no library."""

from collections.abc import Iterator
from pathlib import Path

from ..data import cells
from ..data.dialects import stored_dialect
from ..tree import TreeEstimator
from ..tree.conditions import Condition, condition_into, simplified
from ..tree.outline import on_one_line, outcome
from ..words import say

_PYTHON = '''\
"""A decision tree exported by MelonLab. Call predict() with a dict from column names to cells.

A cell may be a number, or text as in the training file: a row of csv.DictReader or of pandas will do.
"""

CLASSES = {classes}  # None in regression

# For each column: its values in training (None for numbers), and how the training file wrote it.
COLUMNS = {{
{columns}
}}

# An inner node is (column, branches), and a branch is (relation, operand, share of the rows, node).
# A leaf is a list: the share of each class, or the mean alone.
TREE = {{
{nodes}
}}

RELATIONS = {{
    "<=": lambda x, threshold: x <= threshold,
    ">": lambda x, threshold: x > threshold,
    "in": lambda x, values: x in values,
    "not in": lambda x, values: x not in values,
}}


def known_value(row, column):
    """None if the cell is missing, is a word among numbers, or is a value that training never saw."""
    name = column if column in row else unambiguous(map(str, row), fold).get(fold(column))
    reader = READERS[column]
    x = reader.value(row.get(name) if name is not None else None)
    return None if isinstance(x, str) and x not in (reader.categories or ()) else x


def predict_values(row):
    """A row with an unknown value goes down every branch, in the proportions of the training rows."""
    values, waiting = [0.0] * {outputs}, [(1, 1.0)]
    while waiting:
        node, weight = waiting.pop()
        if isinstance(TREE[node], list):
            values = [total + weight * value for total, value in zip(values, TREE[node])]
            continue
        column, branches = TREE[node]
        x = known_value(row, column)
        for relation, operand, share, child in branches:
            if x is None:
                waiting.append((child, weight * share))
            elif RELATIONS[relation](x, operand):
                waiting.append((child, weight))
    return values


def predict(row):
    values = predict_values(row)
    if CLASSES is None:
        return values[0]
    return next(label for label, share in zip(CLASSES, values) if share >= max(values) - 1e-10)


# The rest is how MelonLab reads a cell.
{cells}

READERS = {{name: CellReader(seen, Dialect(**dialect)) for name, (seen, dialect) in COLUMNS.items()}}
'''
_RELATIONS = {"≤": "<=", ">": ">", "=": "in", "∈": "in", "≠": "not in", "∉": "not in"}


def exported(model: TreeEstimator, product: str, lang: str) -> str:
    if product == "rules":
        return to_rules(model, lang)
    return to_dot(model) if product == "dot" else to_python(model)


def to_rules(model: TreeEstimator, lang: str = "en") -> str:
    """One if-then rule for each leaf, a line each."""
    lines, path = [], list[Condition]()
    for line in model.outline():
        if line.condition:
            path[line.depth - 1 :] = [line.condition]
        if line.outcome is not None:
            conditions = say(lang, "tree.and").join(each.text(exact=True) for each in simplified(path))
            key = "tree.export.rule" if path else "tree.export.always"
            lines.append(on_one_line(say(lang, key, conditions=conditions, outcome=line.outcome)))
    return "\n".join(lines) + "\n"


def to_dot(model: TreeEstimator) -> str:
    model.require_fitted()
    style = '  node [shape=box, fontname="sans-serif"];\n  edge [fontname="sans-serif"];'
    return "\n".join(["digraph tree {", style, *_dot_statements(model), "}\n"])


def _dot_statements(model: TreeEstimator) -> Iterator[str]:
    tree, schema = model.tree_, model.schema_
    for node in range(len(tree)):
        if tree.is_leaf[node]:
            yield f"  {node + 1} [label={_quoted(outcome(tree, model.class_names, node))}, style=rounded];"
        else:
            yield f"  {node + 1} [label={_quoted(schema.names[tree.tests.feature[node]])}];"
        if node:
            label = _quoted(condition_into(tree, schema, node).comparison(exact=True))
            yield f"  {tree.parent[node] + 1} -> {node + 1} [label={label}];"


def _quoted(text: str) -> str:
    # Graphviz reads backslash escapes and HTML entities even inside quotes.
    escaped = on_one_line(text).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
    return f'"{escaped}"'


def to_python(model: TreeEstimator) -> str:
    """A module whose ``predict(row)`` answers as the model does, missing and unseen values included.

    The tree is a table and not nested ifs, of which Python allows only a hundred levels.
    """
    model.require_fitted()
    tree, schema, classes = model.tree_, model.schema_, getattr(model, "class_order_", None)
    used = sorted(set(tree.tests.feature[tree.inner].tolist()))
    return _PYTHON.format(
        classes=repr(None if classes is None else classes.tolist()),
        columns="\n".join(
            f"    {schema.names[f]!r}: {(schema.categories[f], stored_dialect(schema.dialects[f]))!r},"
            for f in used
        ),
        cells=Path(cells.__file__).read_text("utf-8").split('"""\n', 1)[1],
        nodes="\n".join(f"    {node + 1}: {_python_node(model, node)!r}," for node in range(len(tree))),
        outputs=tree.summary.value.shape[1],
    )


def _python_node(model: TreeEstimator, node: int) -> object:
    tree = model.tree_
    if tree.is_leaf[node]:
        return tree.summary.value[node].tolist()
    branches = []
    for child in tree.children_of(node):
        test = condition_into(tree, model.schema_, child)
        branches.append(
            (_RELATIONS[test.relation], test.values or test.threshold, float(tree.share[child]), child + 1)
        )
    return test.name, branches
