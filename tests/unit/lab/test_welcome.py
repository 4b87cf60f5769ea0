"""Each family's opening shows its idea in a few steps, and leaves nothing behind for other data."""

import pytest

from melonlab.lab.calls.scene import worked
from melonlab.lab.changes import changed
from melonlab.lab.links import opened
from melonlab.lab.scenes import resolve
from melonlab.lab.session import Session
from melonlab.lab.welcome import opening_draft
from melonlab.registry import FAMILIES

each_family = pytest.mark.parametrize("family", ["tree", "neural", "svm"])


def opening(family):
    return opening_draft(FAMILIES[family].welcome)


@each_family
def test_an_opening_starts_unsolved_and_ends_solved(family):
    session = Session().open(opening(family)).finish()
    assert (session.resolved.family.name, session.step) == (family, 0)
    assert session.scores()["train"] <= 0.75
    assert session.open(opening(family) | {"step": None}).finish().scores()["train"] == 1


@pytest.mark.parametrize(
    ("family", "kinds"),
    [
        ("tree", ["formula", "formula", "grid"]),
        ("neural", ["paragraph", "result"]),
        ("svm", ["paragraph", "paragraph", "formula", "formula"]),
    ],
)
def test_the_blocks_that_a_beginner_is_shown_are_still_in_their_places(family, kinds):
    blocks = worked(Session().open(opening(family)).finish(), "en")["step"].blocks
    assert [blocks[place]["kind"] for place in FAMILIES[family].welcome.opening_blocks] == kinds


@each_family
def test_homework_is_a_table_small_enough_to_type_over(family):
    welcome = FAMILIES[family].welcome
    session = opened(dict(welcome.homework)).finish()
    assert len(session.experiment.table) == len(session.experiment.train) <= 15
    assert set(welcome.knobs) <= session.scene["settings"].keys()


@each_family
@pytest.mark.parametrize("data", ["moons", "iris"])
def test_an_openings_settings_do_not_follow_her_to_other_data(family, data):
    start = resolve(opening(family))
    plain = resolve({"model": start.scene["model"], "data": data})
    assert changed(start, {"data": data}).resolved.scene["settings"] == plain.scene["settings"]


def test_her_own_settings_do_follow():
    hers = changed(resolve(opening("neural")), {"settings": {"hidden_layer_sizes": [5]}}).resolved
    assert changed(hers, {"data": "moons"}).resolved.scene["settings"]["hidden_layer_sizes"] == [5]
