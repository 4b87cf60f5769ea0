"""How a network's symbols and numbers are set in formulas. On paper units count from 1."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from ....arrays import Floats
from ....neural.activations import Activation
from ....neural.network import Network, Weight
from ....parts import name_of
from ....worked.document import Rich
from ....worked.writer import Tex, Writer, row_span, tagged, tex_text
from .facts import BatchFacts, Setup, input_label

MOST_ROWS, MOST_COLUMNS, MOST_TERMS = 8, 4, 8  # past these, the middle gives way to dots


def definition(activation: Activation, writer: Writer) -> Tex:
    return Tex(activation.tex or f"{activation.symbol}(z) = {called(activation.f, writer)}(z)")


def slope_definition(activation: Activation, writer: Writer) -> Tex:
    return Tex(activation.derivative_tex or f"f'(z) = {called(activation.derivative, writer)}(z)")


def called(function: object, writer: Writer) -> Tex:
    """All that can be said of a function with no TeX."""
    return tex_text(name_of(function) or writer.word("neural.own_function"))


def filled(template: str, numbers: Mapping[str, str]) -> Tex:
    """Each $name becomes its number, in brackets wherever a sign or a power could be misread."""

    def number(found: re.Match[str]) -> str:
        text, before, after = numbers[found[1]], template[: found.start()], template[found.end() :]
        alone = before.endswith("{") and after.startswith("}")
        misread = (text.startswith("-") and not alone) or (text.endswith("}") and after.startswith("^"))
        return f"({text})" if misread else text

    return Tex(re.sub(r"\$(\w+)", number, template))


def remembered(name: str, when: str = "") -> Tex:
    """An entry of an optimiser's state: "m" at a time such as "t", or "m_hat"."""
    letter = name.removesuffix("_hat")
    if not re.fullmatch("[A-Za-z]", letter):
        letter = name = tex_text(name)
    subscript = f"_{{{when}}}" if len(when) > 1 else f"_{when}"
    return Tex(rf"\hat{{{letter}}}" if letter != name else name + subscript if when else name)


def unrounded(writer: Writer) -> Writer:
    """A vanishing gradient or Adam's v can be as small as rounding error, and must not be shown as 0."""
    return replace(writer, noise=0)


def bold(letter: str, layer: int) -> Tex:
    """A layer's vector or matrix. The activations of layer 0 are x."""
    if letter == "a" and layer == 0:
        return Tex(r"\mathbf{x}")
    return Tex((r"\boldsymbol{\delta}" if letter == "delta" else rf"\mathbf{{{letter}}}") + f"^{{({layer})}}")


def entry(letter: str, layer: int, unit: int) -> Tex:
    """One unit's z, a or δ."""
    symbol = r"\delta" if letter == "delta" else letter
    tex = f"x_{{{unit + 1}}}" if layer == 0 else f"{symbol}^{{({layer})}}_{{{unit + 1}}}"
    return tagged(unit_tag(layer, unit), tex)


def weight_symbol(network: Network, weight: Weight) -> Tex:
    layer, unit, source = weight
    if network.is_bias(weight):
        return tagged(weight_tag(weight), f"b^{{({layer})}}_{{{unit + 1}}}")
    comma = "," if max(unit, source) >= 9 else ""
    return tagged(weight_tag(weight), f"w^{{({layer})}}_{{{unit + 1}{comma}{source + 1}}}")


def partial(top: str, bottom: str) -> Tex:
    return Tex(rf"\dfrac{{\partial {top}}}{{\partial {bottom}}}")


def unit_tag(layer: int, unit: int) -> str:
    return f"unit:{layer},{unit}"


def weight_tag(weight: Weight) -> str:
    return "weight:{},{},{}".format(*weight)


def shown(count: int, most: int) -> Sequence[int | None]:
    """The indices to write out. None stands for those left out."""
    return range(count) if count <= most else [*range(most - 2), None, count - 1]


def _bracketed(rows: int, columns: int, cell: Callable[[int, int], str]) -> Tex:
    def written(i: int | None, j: int | None) -> str:
        if i is None:
            return r"\ddots" if j is None else r"\vdots"
        return r"\cdots" if j is None else cell(i, j)

    lines = (" & ".join(written(i, j) for j in shown(columns, MOST_COLUMNS)) for i in shown(rows, MOST_ROWS))
    return Tex(r"\begin{bmatrix} " + r" \\ ".join(lines) + r" \end{bmatrix}")


def matrix(writer: Writer, values: Floats, layer: int, first_source: int = 0) -> Tex:
    """Numbers laid out like a layer's W, each tagged as its weight."""

    def cell(unit: int, source: int) -> str:
        tag = weight_tag(Weight(layer, unit, first_source + source))
        return tagged(tag, writer.number(values[unit, source]))

    return _bracketed(values.shape[0], values.shape[1], cell)


def biases(writer: Writer, values: Floats, layer: int, inputs: int) -> Tex:
    return matrix(writer, values[:, None], layer, first_source=inputs)


def vector(writer: Writer, values: Floats, layer: int, across: bool = False) -> Tex:
    """A number for each unit of a layer, as a column or else across."""

    def cell(i: int, j: int) -> str:
        return tagged(unit_tag(layer, i + j), writer.number(values[i + j]))

    return _bracketed(1, len(values), cell) if across else _bracketed(len(values), 1, cell)


def total(count: int, term: Callable[[int], str]) -> Tex:
    return Tex(" + ".join(r"\cdots" if i is None else term(i) for i in shown(count, MOST_TERMS)))


def product(writer: Writer, *factors: float) -> Tex:
    return Tex(r" \times ".join(map(writer.factor, factors)))


def input_name(setup: Setup, writer: Writer, index: int) -> str:
    label = input_label(setup, index)
    return writer.word(label["key"], **{key: writer.name(name) for key, name in label["values"].items()})


def followed_row(facts: BatchFacts) -> Rich:
    return row_span(facts.batch.numbers[facts.followed])


def mean(rows: int | str, tex: str) -> Tex:
    return Tex(rf"\dfrac{{1}}{{{rows}}} \left({tex}\right)")
