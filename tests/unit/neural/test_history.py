import numpy as np
import pytest

import melonlab as ml
from melonlab.neural import history as module
from melonlab.neural.history import Change, History

X = np.random.default_rng(0).normal(size=(22, 2))
CHANGES = [Change(0, 3, 0.5), Change(17, None, 0.1), Change(17, 0, -1.0), Change(240, None, 0.001)]


def trainer(solver="adam"):
    return ml.MLPClassifier((3,), solver=solver, batch_size=4).start(X, X[:, 0] > 0)


@pytest.mark.parametrize("solver", ["sgd", "momentum", "rmsprop", "adam"])
def test_any_moment_returns_exactly_in_bounded_memory(solver, monkeypatch):
    plain, expected = trainer(solver), []
    for updates in range(600):
        for change in (change for change in CHANGES if change.updates == updates):
            if change.place is None:
                plain.state.rate = change.value
            else:
                plain.state.theta[change.place] = change.value
        expected.append(plain.state.theta.copy())
        plain.advance(1)

    monkeypatch.setattr(module, "MOST_KEPT", 8)
    history = History(trainer(solver), CHANGES)
    for updates in [599, 0, 17, 16, 18, *np.random.default_rng(1).integers(600, size=40).tolist()]:
        assert np.array_equal(history.state(updates).theta, expected[updates])
    assert len(history._kept) <= 8


def test_only_the_shared_past_is_inherited():
    old, fresh, heir = (History(trainer(), changes) for changes in (CHANGES[:3], CHANGES, CHANGES))
    old.seek(500)
    assert heir.inherit(old, np.inf) == 240
    assert 200 < heir.reached < 240
    assert np.array_equal(heir.state(500).theta, fresh.state(500).theta)
    assert not np.array_equal(heir.state(500).theta, old.state(500).theta)
