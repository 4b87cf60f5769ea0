"""Pieces that several of the SVM's worked steps share."""

import re
from collections.abc import Iterable

from ....arrays import Floats
from ....parts import name_of
from ....svm.kernel import Kernel
from ....words import fill
from ....worked.document import Block, Formula, Rich
from ....worked.writer import Tex, Writer, formula, math_span, row_span, tagged, tex_text
from .facts import Offset, Subject, Variable

MOST_COMPONENTS = 6  # of a vector that is written out
HALF_NORM = r"\tfrac12\lVert\mathbf{w}\rVert^2"


def task(subject: Subject) -> str:
    """The part of a message's key that tells classification from regression."""
    return "svc" if subject.classes else "svr"


def sign_symbol(subject: Subject) -> Tex:
    return Tex("y" if subject.classes else "s")


def coefficient(subject: Subject, index: str = "i") -> str:
    return rf"\alpha_{index} y_{index}" if subject.classes else rf"(\hat\alpha_{index} - \alpha_{index})"


def title(subject: Subject, writer: Writer, key: str, /, **values: object) -> Rich:
    own = writer.rich(key, **values)
    if subject.svms == 1 or not subject.classes:
        return own
    return writer.rich("svm.title.of_pair", title=own, **class_names(subject, writer))


def class_names(subject: Subject, writer: Writer) -> dict[str, str]:
    positive, negative = map(writer.name, subject.classes or ("", ""))
    return {"positive": positive, "negative": negative}


def row_cell(subject: Subject, variable: Variable) -> Rich:
    """The row's number, and for regression which of its two multipliers this is."""
    which = r"\,(\hat\alpha)" if variable.sign > 0 else r"\,(\alpha)"
    return row_span(variable.row) + ([] if subject.classes else math_span(which))


def alpha_symbol(subject: Subject, variable: Variable) -> Tex:
    hat = r"\hat" if not subject.classes and variable.sign > 0 else ""
    return tagged(f"row:{variable.row}", rf"{hat}\alpha_{{{variable.row + 1}}}")


def signed(sign: int) -> str:
    return "+1" if sign > 0 else "−1"


def vector(values: Floats, writer: Writer) -> Tex:
    shown = [writer.number(value) for value in values[:MOST_COMPONENTS].tolist()]
    return Tex("(" + r",\ ".join([*shown, r"\dots"] if len(values) > len(shown) else shown) + ")")


def combination(terms: Iterable[tuple[float, str]], writer: Writer) -> str:
    """Σ number × symbol as it is written by hand: no term of 0, no factor of 1, and no "+ −"."""
    text = ""
    for value, symbol in terms:
        size: str = writer.number(abs(value))
        if size != "0":
            text += (" - " if value < 0 else " + ") + ("" if size == "1" and symbol else size) + symbol
    return text.removeprefix(" + ").strip() or "0"


def kernel_definition(kernel: Kernel, writer: Writer) -> list[Block]:
    definition = _kernel_tex(kernel, r"\mathbf{x}", r"\mathbf{z}", writer)
    return [formula(r"K(\mathbf{x},\mathbf{z})", definition)] if definition else []


def kernel_value(name: str, kernel: Kernel, x: Floats, z: Floats, value: float, writer: Writer) -> Formula:
    """One value of the kernel, with the two rows put in."""
    filled = _kernel_tex(kernel, vector(x, writer), vector(z, writer), writer)
    return formula(*filter(None, [name, filled, writer.number(value)]))


def _kernel_tex(kernel: Kernel, x: str, z: str, writer: Writer) -> str:
    """As it is written by hand: no factor of 1, no term of 0, and no "+ −"."""
    tex, name = kernel.tex, name_of(vars(kernel).get("function"))
    if not tex:
        return rf"{tex_text(name)}\left({x},\ {z}\right)" if name else ""
    values = {name: writer.factor(own) for name, own in vars(kernel).items() if isinstance(own, int | float)}
    if values["gamma"] == "1":
        tex = tex.replace(r"{{gamma}}\,", r"\,")
    if kernel.coef0 <= 0:
        term = f" - {writer.number(-kernel.coef0)}" if kernel.coef0 else ""
        tex = re.sub(r" \+ \{\{coef0\}\}(?=\)|$)", lambda _: term, tex)
    return fill(tex, lambda name: {"x": x, "z": z, **values}.get(name, "{{" + name + "}}"))


def offset_blocks(subject: Subject, offset: Offset, writer: Writer) -> list[Block]:
    target = "y_i" if subject.classes else r"y_i \mp \varepsilon"
    named = Tex(rf"b_i = {target} - \sum_j {coefficient(subject, 'j')} K_{{ji}}")
    if not offset.free:
        floor, ceiling = offset.bounds
        middle = rf"\frac{{{writer.number(floor)} + {writer.factor(ceiling)}}}{{2}}"
        return [
            writer.paragraph(
                "svm.b.crossed" if floor > ceiling else "svm.b.none_free",
                named=named,
                floor=floor,
                ceiling=ceiling,
            ),
            formula("b", middle, writer.number(offset.b)),
        ]
    values = [tagged(f"row:{v.row}", writer.factor(v.gradient)) for v in offset.named[:MOST_COMPONENTS]]
    total = " + ".join([*values, r"\cdots"] if offset.free > len(values) else values)
    mean = [rf"\frac{{1}}{{{offset.free}}} \left({total}\right)"] if offset.free > 1 else []
    return [
        writer.paragraph("svm.b.mean", named=named, count=offset.free),
        formula("b", *mean, writer.number(offset.b)),
    ]
