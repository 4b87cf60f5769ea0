"""The question that ends cost-complexity pruning: which α, and so which of the nested subtrees, is kept."""

import numpy as np

from ....arrays import Floats
from ....teach.marking import Choice
from ....teach.questions import Asker, Question
from ....tree.weakest_link import best_subtree
from ....worked.document import Block, find
from ....worked.writer import Tex, Writer, math_span, table
from ..worked.pruning import write_choice
from ..worked.pruning_facts import ChoiceFacts

PAGE = 6  # subtrees. A window centred on the answer would give it away


def alpha_questions(facts: ChoiceFacts, writer: Writer) -> list[Question]:
    count = len(facts.alphas)
    if count < 2:
        return []
    start = max(0, min(facts.chosen // PAGE * PAGE, count - PAGE - 1))
    shown = list(range(start, min(start + PAGE + 1, count)))
    unit = "error" if facts.context.classes else "mse"
    columns = {"ccp_alpha": facts.alphas}
    chosen, alpha, losses = facts.chosen, facts.context.pruning.ccp_alpha, facts.cv_loss
    if losses is None or facts.context.pruning.method != "cross_validation":
        name, given = "subtree_at", writer.paragraph("practice.given_alpha", alpha=alpha)
        slips = {"next_alpha": chosen + 1}
        by_eye = int(np.count_nonzero(_as_printed(facts.alphas, writer) <= _as_printed(alpha, writer))) - 1
    else:
        least = best_subtree(losses)
        shown = sorted({*shown, least})
        columns |= {f"training_{unit}": facts.training_loss, f"cv_{unit}": losses}
        name = "alpha_near" if facts.cv_margin else "alpha"
        given = writer.paragraph(f"practice.given_{name}_errors", margin=facts.cv_margin)
        slips = {"no_margin": least} if facts.cv_margin else {}
        slips |= {"by_training": 0, "larger_tree": int(losses.argmin())}
        by_eye = best_subtree(_as_printed(losses, writer), facts.cv_margin)
    heads = [writer.rich(f"tree.head.{head}") for head in ("subtree", *columns)]
    rows = ([Tex(f"T_{{{k}}}"), *(float(column[k]) for column in columns.values())] for k in shown)
    givens: list[Block] = [given, table(writer, heads, rows)]
    if len(shown) < count:
        givens.append(writer.note("tree.some_of", shown=len(shown), all=count))
    # Where the printed digits lead elsewhere than the exact ones, either is right.
    right = frozenset(place for place, k in enumerate(shown) if k in (chosen, by_eye))
    answer = Choice(right, {slip: shown.index(k) for slip, k in slips.items() if k in shown})
    options = [math_span(rf"T_{{{k}}},\ \alpha_{{{k}}} = {writer.number(facts.alphas[k])}") for k in shown]
    working = find(write_choice(facts, writer).blocks, "verdict")
    return [Asker(writer).choice(name, options, answer, givens, working)]


def _as_printed(values: Floats | float, writer: Writer) -> Floats:
    return np.array([float(f"{value:.{writer.digits}g}") for value in np.atleast_1d(values)])
