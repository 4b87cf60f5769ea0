"""Whatever the test rows hold, the lab chooses and learns the same."""

import numpy as np
import pandas as pd
import pytest

from melonlab.data.frames import as_table
from melonlab.export.model_file import dumps
from melonlab.lab.calls import columns
from melonlab.lab.session import Session


def made(rows, task):
    a, b, c = np.random.default_rng(0).normal(size=(3, rows))
    y = 2 * a + c
    frame = pd.DataFrame({"a": a, "b": b, "c": c, "level": (y / 2).round(), "y": y})
    return frame if task == "regression" else frame.assign(y=np.where(y > 0, "yes", "no"))


def fitted(frame, model, version=2):
    settings = {"test_share": 0.25} | ({"max_iter": 3} if model == "mlp" else {})
    draft = {"version": version, "model": model, "settings": settings}
    return Session(as_table(frame.copy())).open(draft).finish()


def spoilt(frame, rows):
    frame = frame.copy()
    numbers = list(frame.select_dtypes("number"))
    frame.loc[rows, numbers] = np.random.default_rng(1).normal(size=(len(rows), len(numbers))) * 1e4
    frame.loc[rows, "c"] = np.nan
    return frame


def learnt(session):
    axes = session.plane.x["name"], session.plane.y["name"]
    ranking = [column["name"] for column in list(columns.distributions(session, 0))[-1]["columns"]]
    return session.scene["settings"], dumps(session.model), axes, ranking


@pytest.mark.parametrize("model", ["cart", "mlp", "svm"])
@pytest.mark.parametrize("task", ["classification", "regression"])
@pytest.mark.parametrize("rows", [28, 120])
def test_the_test_rows_decide_no_default_weight_axis_or_ranking(model, task, rows):
    frame = made(rows, task)
    session = fitted(frame, model)
    assert learnt(fitted(spoilt(frame, session.experiment.test), model)) == learnt(session)


@pytest.mark.parametrize(
    ("model", "rows", "setting", "value"),
    [("mlp", 28, "solver", "adam"), ("cart", 120, "min_weight_split", 2)],
)
def test_version_1_keeps_the_defaults_that_it_took_from_all_rows(model, rows, setting, value):
    frame = made(rows, "classification")
    frame = spoilt(frame, fitted(frame, model).experiment.test)
    assert fitted(frame, model, version=1).scene["settings"][setting] == value
    assert fitted(frame, model).scene["settings"][setting] != value
