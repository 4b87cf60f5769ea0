"""One step of SMO, in the textbooks' terms: E₁ and E₂, η, L and H, the clipped α₂, and b."""

from typing import TypedDict

from ....worked.document import Block, Document, Grid, GridRow, Rich, with_id
from ....worked.writer import Tex, Writer, formula, math_span, tagged
from .facts import Variable
from .parts import kernel_value, offset_blocks, row_cell, sign_symbol, signed, task, title
from .update_facts import UpdateFacts

MOST_UNFOLDED = 8  # rows of the KKT table


class SmoBox(TypedDict):
    """The inset: points as (α₁, α₂). An unbounded side has no number."""

    bounds: tuple[float | None, float | None]
    slope: int  # of the constraint line
    old: tuple[float, float]
    unclipped: tuple[float, float] | None
    new: tuple[float, float]
    low: float
    high: float | None


def write_update(facts: UpdateFacts, writer: Writer) -> Document:
    subject = facts.subject
    blocks: list[Block] = [
        with_id("idea", writer.paragraph("svm.update.idea", **pair_cells(facts))),
        *([] if subject.classes else [writer.note("svm.update.regression")]),
        *_kkt(facts, writer),
        *_choice(facts, writer),
        *pair_blocks(facts, writer),
        writer.heading("svm.update.b"),
        *_offset(facts, writer),
        writer.heading("svm.update.rise"),
        *_rise(facts, writer),
        writer.pseudocode("svm.pseudocode", _lines(facts)),
    ]
    heading = title(subject, writer, "svm.title.update", step=facts.step, **pair_cells(facts))
    question = title(subject, writer, "svm.ask.update", **pair_cells(facts))
    return Document(heading, blocks, question, [f"row:{v.row}" for v in (facts.first, facts.second)])


def pair_cells(facts: UpdateFacts) -> dict[str, Rich]:
    return {"first": row_cell(facts.subject, facts.first), "second": row_cell(facts.subject, facts.second)}


def pair_blocks(facts: UpdateFacts, writer: Writer) -> list[Block]:
    """From a given pair to its new multipliers."""
    return [
        writer.heading("svm.update.solve"),
        *_peak(facts, writer),
        writer.heading("svm.update.clip"),
        *_clip(facts, writer),
    ]


def _lines(facts: UpdateFacts) -> list[int]:
    """The lines of the pseudocode that did something."""
    clipped = facts.unclipped is None or not facts.low <= facts.unclipped <= facts.high
    idle = {3: facts.by_user, 4: facts.by_user, 6: facts.unclipped is None, 7: not clipped}
    return [line for line in range(3, 10) if not idle.get(line)]


def _kkt(facts: UpdateFacts, writer: Writer) -> list[Block]:
    subject, y = facts.subject, sign_symbol(facts.subject)
    measure, level = (r"y f(\mathbf{x})", "1") if subject.classes else ("sE", "0")

    def row(v: Variable) -> GridRow:
        relation = r"\ge" if v.alpha == 0 else r"\le" if v.alpha == v.C else "="
        values = [signed(v.sign), v.alpha, v.error, v.sign * (v.f if subject.classes else v.error)]
        verdict = writer.rich("svm.kkt.violated" if v.violation > subject.tol else "svm.kkt.met")
        cells = [row_cell(subject, v), *map(writer.cell, values), math_span(f"{relation} {level}"), verdict]
        in_pair = (v.row, v.sign) in {(each.row, each.sign) for each in (facts.first, facts.second)}
        return {"cells": cells, "tag": f"row:{v.row}", "chosen": in_pair}

    symbols = map(math_span, (y, r"\alpha", "E", measure))
    header = [
        writer.rich("column.row"),
        *symbols,
        writer.rich("svm.column.needs"),
        writer.rich("svm.column.kkt"),
    ]
    grid: Grid = {"kind": "grid", "header": header, "rows": list(map(row, facts.listed))}
    rule = writer.paragraph(f"svm.kkt.rule.{task(subject)}")
    count = subject.rows * (1 if subject.classes else 2)
    summary = writer.rich("svm.kkt.summary", violators=facts.violators, count=count)
    if count <= MOST_UNFOLDED:
        return [{"kind": "paragraph", "spans": summary}, grid, rule]
    partial = [writer.note("svm.kkt.worst")] if len(facts.listed) < count else []
    return [{"kind": "details", "summary": summary, "blocks": [rule, grid, *partial]}]


def _choice(facts: UpdateFacts, writer: Writer) -> list[Block]:
    subject, rows = facts.subject, pair_cells(facts)
    if facts.by_user:
        return [writer.paragraph("svm.choice.user", **rows)]
    most = max(partner.promise for partner in facts.partners)
    symbols = ("E_2 - E_1", r"\eta", r"(E_2 - E_1)^2 / 2|\eta|")
    grid: Grid = {
        "kind": "grid",
        "header": [writer.rich("column.row"), *map(math_span, symbols)],
        "rows": [
            {
                "cells": [row_cell(subject, p.variable), *map(writer.cell, (p.lead, p.eta, p.promise))],
                "tag": f"row:{p.variable.row}",
                "chosen": (p.variable.row, p.variable.sign) == (facts.second.row, facts.second.sign),
                "bar": 1.0 if p.promise == most else p.promise / most,
            }
            for p in facts.partners
        ],
    }
    why = writer.paragraph("svm.choice.solver", y=sign_symbol(subject), **rows)
    return [why, grid, *([writer.note("svm.choice.shrunk")] if facts.shrunk else [])]


def _peak(facts: UpdateFacts, writer: Writer) -> list[Block]:
    subject, first, second = facts.subject, facts.first, facts.second
    number, factor, y = writer.number, writer.factor, sign_symbol(subject)
    K11, K22, K12 = facts.kernels
    kernels: list[Block] = [
        kernel_value(name, subject.kernel, one.x, other.x, value, writer)
        for name, one, other, value in (
            ("K_{11}", first, first, K11),
            ("K_{22}", second, second, K22),
            ("K_{12}", first, second, K12),
        )
    ]
    blocks: list[Block] = [
        with_id(
            f"E{k}",
            formula(
                tagged(f"row:{v.row}", f"E_{k}"),
                rf"f(\mathbf{{x}}_{k}) - {'y' if subject.classes else 'z'}_{k}",
                f"{number(v.f)} - {factor(v.z)}",
                number(v.error),
            ),
        )
        for k, v in ((1, first), (2, second))
    ]
    filled = rf"{number(K11)} + {factor(K22)} - 2\times{factor(K12)}"
    blocks.append(with_id("eta", formula(r"\eta", "K_{11} + K_{22} - 2K_{12}", filled, number(facts.eta))))
    blocks.append(writer.details("svm.update.kernels", kernels))
    if facts.unclipped is None:
        return [*blocks, writer.note("svm.update.no_peak")]
    lead = rf"{factor(second.sign)}\times({number(first.error)} - {factor(second.error)})"
    peak = formula(
        r"\alpha_2^{\mathrm{unc}}",
        rf"\alpha_2 + \frac{{{y}_2(E_1 - E_2)}}{{\eta}}",
        rf"{number(second.alpha)} + \frac{{{lead}}}{{{number(facts.eta)}}}",
        number(facts.unclipped),
    )
    return [*blocks, with_id("unclipped", peak)]


def _clip(facts: UpdateFacts, writer: Writer) -> list[Block]:
    first, second, number, y = facts.first, facts.second, writer.number, sign_symbol(facts.subject)
    C1, C2 = ("C", "C") if first.C == second.C else ("C_1", "C_2")
    same = first.sign == second.sign
    low, high = (
        (r"\max(0,\ {a1} + {a2} - {C1})", r"\min({C2},\ {a1} + {a2})")
        if same
        else (r"\max(0,\ {a2} - {a1})", r"\min({C2},\ {C1} + {a2} - {a1})")
    )
    symbols = {"a1": r"\alpha_1", "a2": r"\alpha_2", "C1": C1, "C2": C2}
    numbers = dict(zip(symbols, map(number, (first.alpha, second.alpha, first.C, second.C)), strict=True))
    clipped = []
    if facts.unclipped is not None:
        ends = map(number, (facts.high, facts.low, facts.unclipped))
        rule = r"\min({},\ \max({},\ {}))"
        clipped = [rule.format("H", "L", r"\alpha_2^{\mathrm{unc}}"), rule.format(*ends)]
    change = f"({number(second.alpha)} - {number(facts.new_second)})"
    new_second = formula(
        tagged(f"row:{second.row}", r"\alpha_2^{\mathrm{new}}"), *clipped, number(facts.new_second)
    )
    new_first = formula(
        tagged(f"row:{first.row}", r"\alpha_1^{\mathrm{new}}"),
        rf"\alpha_1 + {y}_1 {y}_2(\alpha_2 - \alpha_2^{{\mathrm{{new}}}})",
        f"{number(first.alpha)} {'+' if same else '-'} {change}",
        number(facts.new_first),
    )
    return [
        writer.paragraph("svm.clip.same" if same else "svm.clip.opposite", y=y),
        with_id("L", formula("L", low.format(**symbols), low.format(**numbers), number(facts.low))),
        with_id("H", formula("H", high.format(**symbols), high.format(**numbers), number(facts.high))),
        {"kind": "inset", "name": "box", "data": _box(facts)},
        with_id("new_second", new_second),
        with_id("new_first", new_first),
    ]


def _box(facts: UpdateFacts) -> SmoBox:
    first, second, peak = facts.first, facts.second, facts.unclipped
    slope = -first.sign * second.sign
    return {
        "bounds": (first.C, second.C),
        "slope": slope,
        "old": (first.alpha, second.alpha),
        "unclipped": None if peak is None else (first.alpha + slope * (peak - second.alpha), peak),
        "new": (facts.new_first, facts.new_second),
        "low": facts.low,
        "high": facts.high,
    }


def _offset(facts: UpdateFacts, writer: Writer) -> list[Block]:
    first, second, factor, y = facts.first, facts.second, writer.factor, sign_symbol(facts.subject)
    K11, K22, K12 = facts.kernels
    moves = first.sign * (facts.new_first - first.alpha), second.sign * (facts.new_second - second.alpha)
    books: list[Block] = [
        formula(
            f"b_{k}",
            rf"b - E_{k} - {y}_1\Delta\alpha_1 K_{{1{k}}} - {y}_2\Delta\alpha_2 K_{{2{k}}}",
            rf"{writer.number(facts.old_b)} - {factor(v.error)} - {factor(moves[0])}\times{factor(K1)}"
            rf" - {factor(moves[1])}\times{factor(K2)}",
            writer.number(facts.named_b[k - 1]),
        )
        for k, v, K1, K2 in ((1, first, K11, K12), (2, second, K12, K22))
    ]
    aside = [*books, writer.note("svm.b.books_note")]
    return [
        *offset_blocks(facts.subject, facts.offset, writer),
        writer.details("svm.b.books", aside),
    ]


def _rise(facts: UpdateFacts, writer: Writer) -> list[Block]:
    first, second, number, factor = facts.first, facts.second, writer.number, writer.factor
    move, lead = abs(facts.new_second - second.alpha), abs(first.error - second.error)
    rise = formula(
        r"\Delta W",
        r"|\Delta\alpha_2|\,|E_1 - E_2| - \tfrac12\eta\,(\Delta\alpha_2)^2",
        rf"{number(move)}\times{number(lead)} - \tfrac12\times{factor(facts.eta)}\times({number(move)})^2",
        number(move * lead - facts.eta * move * move / 2),
    )
    if not move:
        return [rise, writer.result("svm.update.stuck")]

    def arrow(old: float, new: float) -> Tex:
        return Tex(rf"{number(old)} \to {number(new)}")

    changes = {
        "one": arrow(first.alpha, facts.new_first),
        "other": arrow(second.alpha, facts.new_second),
        "dual": arrow(facts.old_dual, facts.new_dual),
    }
    one, other = _pull(first.alpha, facts.new_first), _pull(second.alpha, facts.new_second)
    pulls = writer.paragraph(
        "svm.update.pulls.alike" if one == other else "svm.update.pulls",
        **pair_cells(facts),
        one=writer.rich(one),
        other=writer.rich(other),
    )
    return [rise, with_id("pulls", pulls), writer.result("svm.update.result", **pair_cells(facts), **changes)]


def _pull(old: float, new: float) -> str:
    change = "starts" if old == 0 else "stops" if new == 0 else "more" if new > old else "less"
    return f"svm.update.pull.{change}"
