"""What the page asks about a tree beyond its picture."""

from collections.abc import Iterator
from typing import TypedDict

import numpy as np

from ...arrays import Array, Floats, Ints, spread_out
from ...errors import MelonError
from ...lab.memo import Memo
from ...lab.session import Session
from ...pausing import reporting
from ...tree.criteria import entropy, gini
from ...tree.routing import entries_at
from ...worked.document import Document
from .run import TreeRun
from .run.chooser import CutOptions
from .run.diagram import Diagram, diagram
from .run.folds import read_folds, write_folds
from .worked.facts import MOST_RULES
from .worked.prediction import write_rules
from .worked.pruning_facts import choice_facts

MOST_POINTS = 600
MOST_SAVED_NODES = 50_000
SIZE_RATIO = 1.04


class TreeCurves(TypedDict):
    """The error rate, or mean squared error, after some of the steps."""

    steps: Array
    train: Array
    validation: Array | None
    test: Array | None
    pruning_starts: int | None


class Subtrees(TypedDict):
    """The weakest-link sequence, one subtree for each distinct α."""

    alphas: Array  # from which each is the best, in the unit of ccp_alpha
    typical: Array  # an α in the middle of each one's range
    rows: float  # the books' α is this many times as large
    leaves: Array
    train: Array
    cross_validated: Array | None  # None while it is being worked out
    in_parts: bool  # it counts parts of rows
    chosen: int


class RulesPage(TypedDict):
    document: Document
    page: int  # from 1
    pages: int


class TreeStanding(TypedDict):
    leaves: int
    depth: int
    train: float
    held_out: float | None


class GreedyComparison(TypedDict):
    yours: TreeStanding
    greedy: TreeStanding
    diagram: Diagram


def _run(session: Session) -> TreeRun:
    if not isinstance(session.run, TreeRun) or session.run.last is None:
        raise MelonError("no_model_yet")
    return session.run


def rows(session: Session, node: int) -> Array | None:
    """The table's rows, held-out ones too, that reach a node."""
    run, experiment = _run(session), session.experiment
    tree = run.tree_at(session.moment.step)
    if node not in tree.nodes:
        return None
    used = experiment.used_rows
    return used[entries_at(tree, run.sample_of(used), node).row]


def cut_options(session: Session, node: int, feature: str) -> CutOptions | None:
    """None unless that node could be cut along that feature."""
    return _run(session).chooser.options(node, feature)


def rules(session: Session, lang: str) -> RulesPage:
    run = _run(session)
    tree = run.tree_at(session.moment.step)
    pages = -(-len(tree.leaves) // MOST_RULES)
    page = min(session.view["rules_page"], pages)
    facts = run.steps.rules(tree, skipped=(page - 1) * MOST_RULES)
    return {"document": write_rules(facts, session.writer(lang), in_tab=True), "page": page, "pages": pages}


def refold(session: Session, node: int, folded: bool) -> list[str]:
    """The setting "folds" with this node folded, or opened."""
    run = _run(session)
    tree, schema = run.history.unpruned, run.estimator.schema_
    folds = read_folds(session.view, tree, schema)
    if node in tree.inner:
        folds[node] = folded
    return write_folds(folds, tree, schema)


def whole(session: Session, greedy: bool) -> Diagram:
    """Every node of the tree on show, or of the greedy one, for a saved figure."""
    run = _run(session)
    tree = run.tree_at(session.moment.step)
    if greedy and run.greedy:
        run = run.greedy
        tree = run.history.tree
    if len(tree.nodes) > MOST_SAVED_NODES:
        raise MelonError("tree_too_large_to_draw", nodes=len(tree.nodes), most=MOST_SAVED_NODES)
    return diagram(tree, run.legend, shown=tree)


def importances(session: Session) -> Array:
    return _run(session).model_at(session.moment.step).feature_importances_


def curves(session: Session) -> TreeCurves:
    run, experiment = _run(session), session.experiment
    history = run.history
    steps = spread_out(len(history), MOST_POINTS)

    def on(part: Ints) -> Array | None:
        return history.losses_by_step(run.sample_of(part))[steps] if len(part) else None

    return {
        "steps": steps,
        "train": history.losses_by_step(history.sample)[steps],
        "validation": on(experiment.validation),
        "test": on(experiment.test),
        "pruning_starts": len(history.searched) - 1 if history.stages else None,
    }


CV_LOSS = Memo[Floats]()


def subtrees(session: Session) -> Iterator[Subtrees | None]:
    """Cross-validation is kept while only α changes, so that the slider stays quick."""
    run = _run(session)
    if not run.has_sequence:
        yield None
        return
    asked = run.experiment, run.interventions, run.estimator.get_params() | {"pruning": "", "ccp_alpha": 0}
    cv_loss = CV_LOSS.get(session, asked)
    if cv_loss is None:
        cv_loss = run.history.cv_loss
    if cv_loss is None:
        pending, work = _subtrees(run, None), run.history.cross_validate()
        yield pending
        cv_loss, _ = yield from reporting(work, lambda _: pending)
    CV_LOSS.keep(session, cv_loss, asked)
    yield _subtrees(run, cv_loss)


def _subtrees(run: TreeRun, cv_loss: Array | None) -> Subtrees:
    facts, typical = choice_facts(run.steps, cv_loss), run.history.sequence.typical_alphas()
    reachable = np.flatnonzero(np.append(facts.alphas[1:] > facts.alphas[:-1] * (1 + 1e-9), True))
    # Among large subtrees a leaf more or less makes no difference, so the slider's stops grow by a ratio.
    size = np.floor(np.log(facts.leaves[reachable]) / np.log(SIZE_RATIO))
    spaced = reachable[np.diff(size, append=-1) < 0].tolist()
    shown = sorted({0, facts.chosen, *spaced})
    # α = 0 means no pruning, so subtrees whose cuts cost nothing need some α above it.
    least = facts.alphas[facts.alphas > 0].min(initial=1) / 2
    typical = np.where(typical < np.inf, np.maximum(typical, least), max(1.5 * facts.alphas[-1], least))
    typical[0] = 0
    return {
        "alphas": facts.alphas[shown],
        "typical": typical[shown],
        "rows": facts.context.total_weight,
        "leaves": facts.leaves[shown],
        "train": facts.training_loss[shown],
        "cross_validated": None if cv_loss is None else cv_loss[shown],
        "in_parts": facts.in_parts,
        "chosen": shown.index(facts.chosen),
    }


def greedy(session: Session) -> GreedyComparison | None:
    """The user's tree beside the one that the algorithm grows by itself."""
    run = _run(session)
    if run.greedy is None:
        return None
    drawn = diagram(run.greedy.history.tree, run.greedy.legend)
    return {"yours": _standing(run), "greedy": _standing(run.greedy), "diagram": drawn}


def _standing(run: TreeRun) -> TreeStanding:
    experiment, model = run.experiment, run.estimator
    held = experiment.test if len(experiment.test) else experiment.validation
    return {
        "leaves": model.get_n_leaves(),
        "depth": model.get_depth(),
        "train": model.score(experiment.inputs(experiment.train), experiment.y(experiment.train)),
        "held_out": model.score(experiment.inputs(held), experiment.y(held)) if len(held) else None,
    }


class ClassMix(TypedDict):
    shares: Floats
    entropy: Floats
    gini: Floats


def class_mix(session: Session) -> ClassMix:
    shares = np.linspace(0, 1, 101)
    both = np.column_stack([shares, 1 - shares])
    return {"shares": shares, "entropy": entropy(both), "gini": gini(both)}
