import numpy as np
import pytest

from melonlab import MelonError
from melonlab.data.table import Column, Table
from melonlab.lab.scenes import resolve
from melonlab.lab.session import Session


def table_of(rows, seed=0):
    rng = np.random.default_rng(seed)
    size = rng.normal(50, 10, rows)
    colour = Column.nominal("colour", rng.choice(["red", "green", "blue"], rows).tolist())
    label = Column.nominal("label", np.where(size + rng.normal(0, 5, rows) > 50, "big", "small").tolist())
    return Table((Column("size", size), Column("noise", rng.normal(size=rows)), colour, label))


def experiment_of(table, edits=(), model="mlp", **settings):
    return resolve({"model": model, "settings": settings, "edits": list(edits)}, table).experiment


def test_the_three_parts_share_no_row_and_miss_none():
    experiment = experiment_of(table_of(200))
    parts = experiment.train, experiment.validation, experiment.test
    assert [len(part) for part in parts] == [120, 30, 50]
    assert sorted(np.concatenate(parts)) == list(range(200))


def test_homework_trains_on_every_row_unscaled():
    table = table_of(30)
    experiment = experiment_of(table)
    assert len(experiment.train) == 30
    assert np.array_equal(experiment.fit_arguments["X"]["size"].values, table["size"].values)


@pytest.mark.parametrize("model", ["id3", "c45", "cart", "mlp", "svm"])
def test_test_rows_never_influence_the_fit(model):
    table = table_of(80)
    test = experiment_of(table, model=model).test.tolist()
    vandalism = [{"row": row, "cells": {"size": 1e6, "noise": None, "colour": f"new {row}"}} for row in test]
    states = [
        Session(table).open({"model": model, "edits": edits}).finish().model.fitted_state()
        for edits in ([], vandalism)
    ]
    assert states[0] == states[1]


def test_edits_leave_the_other_rows_where_they_were():
    table = table_of(100)
    before = experiment_of(table)
    erased, relabelled = before.test[0], before.train[0]
    after = experiment_of(
        table,
        [
            {"row": int(erased), "cells": {}, "erased": True},
            {"row": int(relabelled), "cells": {"label": "huge"}},
            {"row": 100, "cells": {"size": 3, "label": "small"}},
        ],
    )
    assert after.test.tolist() == before.test[1:].tolist()
    assert after.validation.tolist() == before.validation.tolist()
    assert after.train.tolist() == [*before.train, 100]
    assert after.classes == ["big", "huge", "small"]


def test_a_sample_keeps_that_many_rows():
    experiment = experiment_of(table_of(1000), sample=100)
    assert len(experiment.train) + len(experiment.validation) + len(experiment.test) == 100


def test_whole_numbers_are_classes_in_numeric_order():
    table = Table((Column("x", np.arange(6.0)), Column("y", np.array([10, 2, -1, 10, 2, np.nan]))))
    experiment = experiment_of(table)
    assert (experiment.task, experiment.classes) == ("classification", ["-1", "2", "10"])
    assert experiment.y(experiment.train).tolist() == [10, 2, -1, 10, 2]
    assert experiment_of(table, task="regression").classes == []


@pytest.mark.parametrize(
    ("edit", "code"),
    [
        ({"row": 10**9, "cells": {}}, "scene_part"),
        ({"row": -1, "cells": {}}, "scene_part"),
        ({"row": 0}, "scene_part"),
        ("row", "scene_part"),
        ({"row": 0, "cells": {"weight": 1}}, "no_column"),
        ({"row": 0, "cells": {"size": "tall"}}, "cell_not_number"),
        ({"row": 0, "cells": {"size": "inf"}}, "cell_not_number"),
    ],
)
def test_a_bad_edit_is_refused(edit, code):
    with pytest.raises(MelonError) as caught:
        Session(table_of(10)).open({"edits": [edit]})
    assert caught.value.code == code
