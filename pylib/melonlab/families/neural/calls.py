"""What the page asks about a network beyond its frames: activations, a weight's graph, and the race."""

from collections.abc import Iterator
from typing import TypedDict

import numpy as np

from ...arrays import Floats
from ...errors import MelonError
from ...lab.memo import Memo
from ...lab.own import IN_FORCE
from ...lab.run import Moment
from ...lab.session import Session
from ...neural.activations import ACTIVATIONS
from ...parts import OWN
from .run import NetworkRun
from .run.graph import Graph, choices, graph_of, sensible_weight
from .run.interventions import weight_of
from .run.picture import HiddenView
from .run.race import Course, RaceLane, RaceMap, Survey, Work, likely_pairs, square_around
from .worked.symbols import weight_tag

RACE_ROWS = 128
# Neither changes while the start is dragged.
COURSES, MAPS = Memo[tuple[Course, Survey]](), Memo[RaceMap]()


class ActivationGraph(TypedDict):
    name: str
    z: Floats
    a: Floats
    slope: Floats


class Race(TypedDict):
    lanes: list[RaceLane]
    rows: int
    weights: list[str]  # the two of the map, as tags
    choices: list[str]
    map: RaceMap
    own_start: bool


def activations(session: Session) -> list[ActivationGraph]:
    z = np.insert(np.arange(-50, 51) / 10, 51, 1e-9)  # the extra point makes a slope's jump upright
    own = {OWN: IN_FORCE["activation"].part} if "activation" in IN_FORCE else {}
    return [
        {"name": name, "z": z, "a": activation(z), "slope": activation.slope(z)}
        for name, activation in (ACTIVATIONS | own).items()
    ]


def hidden(session: Session) -> HiddenView | None:
    """Frames hold this only while ``data_tab`` names it, but ``show`` can put it on screen too."""
    return _run(session).hidden_view(session.moment)


def graph(session: Session) -> Graph:
    """Of the chosen weight, for the row that the worked step follows."""
    run, moment = _run(session), session.moment
    facts = run.batch_facts(moment)
    return graph_of(facts, weight_of(moment.view["focus"], run.setup.network) or sensible_weight(facts))


def race(session: Session, start: list[float]) -> Iterator[Race | None]:
    """All the optimisers from ``start``: the setting ``race_start``, which the page has first during a drag.

    When only the map's two weights move, the others are held as they are now, so the paths lie on the map.
    When all move, the others begin at their starting weights.
    """
    run, moment = _run(session), session.moment
    network, view = run.setup.network, moment.view
    key = run, moment.step, view["race_moves"], view["race_weights"]
    course, survey = COURSES.get(session, key) or (yield from _best_course(run, moment))
    COURSES.keep(session, (course, survey), key)
    weights = [network.weight(int(place)) for place in course.pair]
    tags = [weight_tag(weight) for weight in weights]

    own_start = len(start) == 2 and view["race_weights"] in ([], tags)  # it means nothing for other weights
    point = np.array(start, dtype=float) if own_start else survey.start
    left, right, bottom, top = bounds = square_around(survey.start, survey.goal)
    if not (left <= point[0] <= right and bottom <= point[1] <= top):
        bounds = square_around(survey.start, survey.goal, point)
    view_of_map = run, moment.step, tags, bounds
    terrain = MAPS.get(session, view_of_map) or (yield from course.map(bounds))
    MAPS.keep(session, terrain, view_of_map)
    lanes = yield from course.lanes(point, view["race_rate"])
    yield {
        "lanes": lanes,
        "rows": len(course.rows.inputs),
        "weights": tags,
        "choices": choices(network, *weights),
        "map": terrain,
        "own_start": own_start,
    }


def _best_course(run: NetworkRun, moment: Moment) -> Work[tuple[Course, Survey]]:
    """Over the weights that are named, or else over those that make the best race."""
    trainer, network, view = run.history.trainer, run.setup.network, moment.view
    now, rows, two = (
        run.state_at(moment.step).theta,
        trainer.train.sample(RACE_ROWS),
        view["race_moves"] == "two",
    )
    named = [network.index(weight) for tag in view["race_weights"] if (weight := weight_of(tag, network))]
    pairs = dict.fromkeys(tuple(dict.fromkeys(named + pair))[:2] for pair in likely_pairs(network, now))
    tried = []
    for pair in map(np.array, pairs):
        first, free = (now, pair) if two else (run.state_at(0).theta, np.arange(len(now)))
        course = Course(trainer, rows, now, first, pair, free)
        tried.append((course, (yield from course.survey())))
    return max(tried, key=lambda one: one[1].merit)


def _run(session: Session) -> NetworkRun:
    if not isinstance(session.run, NetworkRun):
        raise MelonError("no_model_yet")
    return session.run
