"""The question that begins an SMO update: which multiplier is chosen as α₂."""

from ....teach.marking import Choice
from ....teach.questions import Asker, Question
from ....worked.document import Block
from ....worked.writer import Tex, Writer, formula, table
from ..worked.parts import row_cell
from ..worked.update import pair_cells
from ..worked.update_facts import UpdateFacts


def partner_questions(facts: UpdateFacts, writer: Writer) -> list[Question]:
    """None unless the solver went by the rule that she is given."""
    partners = sorted(facts.partners, key=lambda partner: (partner.variable.row, partner.variable.sign))
    if facts.shrunk or len(partners) < 2 or any(partner.eta <= 0 for partner in partners):
        return []
    most, options = max(p.promise for p in partners), [row_cell(facts.subject, p.variable) for p in partners]
    # The givens are rounded, so a near tie is a tie.
    right = frozenset(k for k, partner in enumerate(partners) if partner.promise >= most * 0.995)
    taken = [(p.variable.row, p.variable.sign) for p in partners].index((facts.second.row, facts.second.sign))
    if taken not in right:
        return []
    leads = [partner.lead for partner in partners]
    answer = Choice(right, {"widest_gap": leads.index(max(leads))})
    heads = [writer.rich("column.row"), Tex("E_2 - E_1"), Tex(r"\eta")]
    rows = [[option, partner.lead, partner.eta] for option, partner in zip(options, partners, strict=True)]
    pair = pair_cells(facts)
    givens: list[Block] = [writer.paragraph("practice.first", **pair), table(writer, heads, rows)]
    best = partners[taken]
    numbers = rf"\frac{{({writer.number(best.lead)})^2}}{{2\times{writer.number(best.eta)}}}"
    working: list[Block] = [
        writer.result("practice.second", **pair),
        formula(r"\frac{(E_2 - E_1)^2}{2\eta}", numbers, writer.number(best.promise)),
    ]
    return [Asker(writer).choice("second", options, answer, givens, working)]
