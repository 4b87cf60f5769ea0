"""Which questions lead to the next step."""

from ....lab.run import Moment
from ....teach.questions import Practice
from ....worked.writer import Writer
from ..run import TreeRun
from ..worked.growth_facts import GrowthFacts
from ..worked.pruning_facts import ChoiceFacts, PruningFacts
from .alpha import alpha_questions
from .growth import GrowthQuestions
from .pruning import PruningQuestions


def practice(run: TreeRun, moment: Moment, writer: Writer, skip: bool) -> Practice:
    step = moment.step + 1
    facts = run.steps.facts(step)
    if isinstance(facts, GrowthFacts):
        questions = [*GrowthQuestions(facts, writer)]
        return Practice(step, questions, can_choose=bool(questions))
    if isinstance(facts, ChoiceFacts):
        return Practice(step, alpha_questions(facts, writer))
    return Practice(step, [*PruningQuestions(facts, writer)] if isinstance(facts, PruningFacts) else [])
