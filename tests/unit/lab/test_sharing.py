"""What is handed to other people holds the columns that the model uses, and no trace of the rest."""

import json

import numpy as np
import pytest

from melonlab import read_table
from melonlab.data.packing import expand, pack_table, squeeze, unpack_table
from melonlab.errors import MelonWarning
from melonlab.lab.calls import scene as calls
from melonlab.lab.calls.share import stored
from melonlab.lab.exports import exported
from melonlab.lab.links import read_fields
from melonlab.lab.plane import cells_of
from melonlab.lab.session import Session

ROWS = "".join(
    f"Pupil Number {n},{n * 37 % 11},{n % 5},{n * n % 13},{'ab'[n * 37 % 11 > 4]}\n" for n in range(50)
)
TABLE = pack_table(read_table(f"surname,hours,sleep,salary,grade\n{ROWS}".encode()))
OTHER = pack_table(read_table(b"diagnosis,ward\n1,a\n2,b\n5,a\n"))
SECRETS = ("surname", "Pupil", "salary", "Typed Name", "diagnosis", "patients")


def at_work(model):
    session = Session()
    calls.open(
        session, {"table": OTHER, "file": "patients.csv", "edits": [{"row": 0, "cells": {"diagnosis": 7}}]}
    )
    for change in (
        {"data": "table", "table": TABLE},
        {"interventions": [{"path": [], "feature": "salary"}], "settings": {"attribute_order": ["salary"]}},
        {"model": "svm"},
        {"settings": {"ignored": ["surname", "salary"]}},
        {"edits": [{"row": 3, "cells": {"surname": "Typed Name"}}]},
        {
            "edits": [
                {"row": 50, "cells": {"surname": "Typed Name", "hours": "9", "sleep": "1", "grade": "a"}}
            ]
        },
        {"model": model},
    ):
        calls.change(session, change)
    return session.finish()


@pytest.mark.parametrize("model", ["cart", "mlp", "svm"])
def test_by_default_only_the_used_columns_travel_and_they_give_the_same_fit(model):
    session = at_work(model)
    notes = {"row": {"start": 0, "cells": {"salary": "1", "hours": "2"}}}
    shared = stored(session, None, notes, {}, "used")
    assert shared["left_out"] == ["surname", "salary"]
    assert unpack_table(shared["narrower"]).names == ["hours", "sleep", "grade"]
    text = json.dumps(shared["scene"]) + expand(shared["narrower"], 10**6).decode("latin-1")
    assert [secret for secret in SECRETS if secret in text] == []
    for form in (shared["scene"], {"typed": shared["fields"]}, {"typed": shared["short_fields"]}):
        theirs = Session()
        setup = calls.open(theirs, form | {"table": shared["narrower"]})
        assert theirs.finish().summary() == session.summary()
        assert setup["ids"]["data"] == session.resolved.ids["data"]
        assert setup["scene"]["notes"]["row"]["cells"] == {"hours": "2"}


@pytest.mark.parametrize("target", ["grade", "mark"])
@pytest.mark.parametrize("model", ["cart", "mlp", "svm"])
def test_cells_that_were_erased_or_typed_over_travel_only_if_asked_for(model, target):
    rows = [
        f"{n * 37 % 11},{('north', 'south')[n % 2]},{n * 37 % 11 + n % 3},{'ab'[n * 37 % 11 > 4]}"
        for n in range(60)
    ]
    rows[7], rows[20] = "13.25,Clinic,14.75,a", "12.25,Prison,15.75,b"
    table = pack_table(read_table("\n".join(["hours,place,mark,grade", *rows]).encode()))
    edits = [
        {"row": 7, "cells": {"place": "Shelter"}, "erased": True},
        {"row": 20, "cells": {"hours": "3", "place": "west", "mark": "4"}},
    ]
    session = Session()
    calls.open(session, {"model": model, "table": table, "edits": edits, "settings": {"target": target}})
    shared = stored(session.finish(), None, {}, {}, "used")
    cells = {cell for column in unpack_table(shared["narrower"]).columns for cell in column.cells()}
    assert not cells & {13.25, 14.75, 12.25, 15.75}
    text = json.dumps(shared["scene"]) + expand(shared["narrower"], 10**6).decode("latin-1")
    text += exported(session, "script", "en")
    assert [secret for secret in ("Clinic", "Prison", "Shelter") if secret in text] == []
    for form in (shared["scene"], {"typed": shared["fields"]}, {"typed": shared["short_fields"]}):
        theirs = Session()
        calls.open(theirs, form | {"table": shared["narrower"]})
        assert theirs.finish().summary() == session.summary()
        assert theirs.experiment.test.tolist() == session.experiment.test.tolist()
    whole = stored(session, None, {}, {}, "whole")
    assert (whole["narrower"], whole["changed_rows"]) == (None, 2)


def misleading(seed, rows):
    """A table and its edits. Every third row, as it was, points to other axes, units and categories."""
    random = np.random.default_rng(seed)
    a, b, c, noise = random.normal(size=(4, rows)).round(2)
    place = random.choice(["north", "south", "east"], rows).astype(object)
    mark, grade = 2 * a + c + noise / 4, np.where(a + c > 0, "pass", "fail")
    mark[::3], b[::3], place[0] = 1000 * mark[::3], np.where(grade[::3] == "pass", 40, -40), "Clinic"
    lines = (",".join(map(str, row)) for row in zip(a, b, c, place, mark, grade, strict=True))
    edits = [
        *({"row": row, "cells": {}, "erased": True} for row in range(0, rows, 6)),
        *({"row": row, "cells": {"b": 0.1, "mark": 1.5, "place": "west"}} for row in range(3, rows, 6)),
        {"row": 1, "cells": {"c": None}},
        {"row": 2, "cells": {"mark": None}},
        {"row": rows, "cells": {"a": 1, "b": 1, "c": 1, "place": "north", "mark": 2, "grade": "pass"}},
    ]
    return {
        "table": pack_table(read_table("\n".join(["a,b,c,place,mark,grade", *lines]).encode())),
        "edits": edits,
    }


@pytest.mark.filterwarnings("ignore::melonlab.errors.MelonWarning")
@pytest.mark.parametrize(("seed", "rows"), [(0, 18), (1, 66)])
@pytest.mark.parametrize(("target", "other"), [("grade", "mark"), ("mark", "grade")])
@pytest.mark.parametrize(("model", "settings"), [("cart", {}), ("mlp", {"max_iter": 3}), ("svm", {})])
def test_the_receiver_of_an_edited_table_has_the_same_fit_on_the_same_slice(
    model, settings, target, other, seed, rows
):
    settings = settings | {"target": target, "ignored": [other]}
    ours = Session().open({"model": model, "settings": settings, **misleading(seed, rows)}).finish()
    shared = stored(ours, None, {}, {}, "used")
    for form in (shared["scene"], {"typed": shared["short_fields"]}):
        theirs = Session()
        calls.open(theirs, form | {"table": shared["narrower"]})
        np.testing.assert_allclose(theirs.finish().predicted, ours.predicted)
        assert theirs.step == ours.step
        sent, received = (
            (plane.x["name"], plane.y["name"], cells_of(plane.held)) for plane in (ours.plane, theirs.plane)
        )
        assert received == sent


@pytest.mark.filterwarnings("ignore::melonlab.errors.MelonWarning")
def test_a_slice_at_an_erased_category_neither_names_it_nor_spoils_the_link():
    settings = {"target": "grade", "x_axis": "a", "y_axis": "b", "held": {"place": "Clinic", "c": 1}}
    ours = Session().open({"model": "cart", "settings": settings, **misleading(0, 18)})
    shared = stored(ours.finish(), None, {}, {}, "used")
    assert "Clinic" not in json.dumps(shared["scene"])
    opened = calls.open(Session(), shared["scene"] | {"table": shared["narrower"]})
    assert opened["scene"]["settings"]["held"] == {"c": 1}


def test_the_files_notes_stay_at_home():
    with pytest.warns(MelonWarning):
        table = read_table(f"surname,hours,sleep,salary,grade\n{ROWS}Pupil X,ask Ada,1,1,a\n".encode())
    assert "ask Ada" in json.dumps(table.notes)
    settings = {"ignored": ["surname", "salary"]}
    shared = stored(Session(table).open({"settings": settings}).finish(), None, {}, {}, "used")
    assert b"Ada" not in expand(shared["narrower"], 10**6)


def test_the_whole_table_goes_on_request_and_other_tables_stay_at_home():
    session = at_work("svm")
    whole, own = (stored(session, None, {}, {}, extent) for extent in ("whole", "own"))
    assert whole["narrower"] is None and "Typed Name" in json.dumps(whole["scene"])
    assert "patients" in json.dumps(own["scene"]) and "patients" not in json.dumps(whole["scene"])


def test_the_fields_for_her_own_address_tell_nothing_of_other_tables():
    session = at_work("cart")
    calls.change(session, {"data": "iris"})
    ordered = {"attribute_order": ["salary"], "class_order": ["setosa"], "max_depth": 2}
    notes = {
        "row": {"start": 0, "cells": {"salary": "1"}},
        "line_up": [{"place": "1", "family": "tree", "settings": ordered}],
    }
    own = stored(session, None, notes, {}, "own")
    address = read_fields({"typed": own["fields"]})
    assert not [secret for secret in SECRETS if secret in json.dumps(address)]
    assert address["notes"]["line_up"][0]["settings"] == {"class_order": ["setosa"], "max_depth": 2}
    assert (own["scene"]["aside"], own["scene"]["notes"]) == (session.scene["aside"], notes)


def test_a_table_that_the_lessons_page_has_is_not_carried_twice():
    text = f'title = "T"\n[[page]]\nscene = "data=table&table={TABLE}"\ntitle = "P"\ntext = "Words"\n'
    options = {"lesson": squeeze(text.encode()), "page": "1"}
    session = Session()
    assert calls.open(session, {"typed": options | {"max_depth": "1"}})["scene"]["table"]
    shared = stored(session.finish(), None, {}, options, "used")
    assert (shared["in_lesson"], shared["narrower"]) == (True, None)
    theirs = Session()
    assert calls.open(theirs, {"typed": shared["fields"], "options": options})["scene"]["table"]
    assert theirs.finish().summary() == session.summary()
