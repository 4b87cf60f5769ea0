import json

import pytest

from melonlab import MelonError
from melonlab.data.builtin import DATASETS
from melonlab.data.packing import unpack_table
from melonlab.lab.calls import data
from melonlab.lab.changes import changed
from melonlab.lab.describe import data_notices
from melonlab.lab.prebuilt import gallery
from melonlab.lab.session import Session

FILE = b"Title\nid,size,doors,kind\n1,0.5,2,a\n2,NA,4,b\n\n3,1.5,2,\n4,2.5,4,a\n"


def touched(edits=(), options=None, **roles):
    return {"options": options or {}, "edits": list(edits), **roles}


def test_a_preview_shows_what_was_understood():
    session = Session()
    preview = data.preview(session, FILE, {}, touched())
    assert (preview["target"], preview["reasons"]) == ("kind", {"id": "identifier"})
    assert [(c["nominal"], c["gaps"]) for c in preview["columns"]] == [(0, 0), (0, 1), (0, 0), (1, 1)]
    assert preview["understood"].items() >= {"skip": 1, "delimiter": ",", "missing": ["NA"]}.items()
    assert preview["notes"][-1] == {"key": "notice.no_target", "values": {"count": "1"}}
    window = data.cells(session, "preview", [1, 2, 99], 1, 3)
    assert (window["lines"], window["texts"]) == ([4, 6], [[None, "1.5"], ["4", "2"]])
    kinds = preview["columns"][-1]["examples"]
    assert data.cells(session, "preview", [1], 2, 4)["choices"] == [None, kinds] and len(kinds) == 2


def test_the_table_that_is_opened_has_the_chosen_kinds_and_leaves_edits_and_roles_to_the_scene():
    options = {"kinds": {"doors": "nominal"}}
    touches = touched([{"row": 1, "cells": {"size": "7"}}], options, target="id", ignored=["id", "kind"])
    session = Session()
    preview = data.preview(session, FILE, options, touches)
    assert (preview["target"], preview["ignored"], preview["touches"]) == ("id", ["kind"], touches)
    assert data.cells(session, "preview", [1], 1, 2)["texts"] == [["7"]]
    table = unpack_table(data.open(session, FILE, options)["packed"])
    assert (table.target, table["doors"].categories, table["size"].texts()[1]) == ("kind", ("2", "4"), None)


def test_edits_and_roles_keep_their_place_in_the_file_when_it_is_read_in_another_way():
    content = "密度,含糖,好瓜\n1,5,是\n2,6,否\n4,9,是\n".encode("gbk")
    wrong = {"encoding": "cp1252"}
    first, second, _ = (
        column["name"] for column in data.preview(Session(), content, wrong, touched())["columns"]
    )
    edits = [{"row": 1, "cells": {second: "7"}}, {"row": 3, "cells": {first: "8"}}]
    touches = touched(edits, wrong, target=first)
    mended = data.preview(Session(), content, {"encoding": "gb18030"}, touches)
    assert mended["target"] == "密度"
    assert mended["touches"]["edits"] == [
        {"row": 1, "cells": {"含糖": "7"}},
        {"row": 3, "cells": {"密度": "8"}},
    ]
    headless = data.preview(Session(), content, wrong | {"header": False}, touches)
    assert [edit["row"] for edit in headless["touches"]["edits"]] == [2, 4]


def test_edits_that_have_no_place_under_other_options_are_named():
    content = b"a,b;c,d\n1,2;3,4\n5,6;7,8\n"
    touches = touched([{"row": 0, "cells": {"a": "9"}}], {"delimiter": ","})
    preview = data.preview(Session(), content, {"delimiter": ";"}, touches)
    assert preview["doubts"][0] == {"key": "lost.cells", "values": {"count": "1"}}


def test_a_refused_cell_is_handed_back_and_spoils_no_other():
    session = Session()
    edits = [{"row": 0, "cells": {"size": "big", "doors": "5"}}, {"row": 1, "cells": {"size": "7"}}]
    (refused,) = data.preview(session, FILE, {}, touched(edits))["refused"]
    assert (refused["row"], refused["column"], refused["text"]) == (0, "size", "big")
    assert data.cells(session, "preview", [0, 1], 1, 3)["texts"] == [["0.5", "7"], ["5", "4"]]


def test_a_table_from_a_link_can_be_retyped_without_its_file():
    session = Session().open({"table": data.open(Session(), FILE, {})["packed"]})
    table = unpack_table(data.open(session, None, {"kinds": {"size": "nominal"}})["packed"])
    assert table["size"].cells().tolist() == ["0.5", None, "1.5", "2.5"]


def test_one_column_is_refused():
    with pytest.raises(MelonError, match="Only one column"):
        data.open(Session(), FILE, {"delimiter": ";"})


@pytest.mark.parametrize("name", DATASETS)
def test_every_set_opens_with_its_own_settings(name):
    session = Session().open({"data": name})
    assert [column["name"] for column in data.columns(session)] == session.experiment.table.names
    for setting, value in DATASETS[name].settings.items():
        if DATASETS[name].model and setting not in ("nominal_splits", "value_order"):
            assert session.scene["settings"][setting] == value


def test_thumbnails_have_a_colour_for_each_class():
    colours = {entry["name"]: len(entry["dots"]) for entry in json.loads(gallery())["sets"]}
    assert [colours[name] for name in ("moons", "clusters", "sine", "hills", "blank")] == [2, 4, 1, 2, 0]


def test_a_note_about_stray_cells_goes_when_all_of_them_are_corrected():
    sizes = [{3: "oops", 7: "?!"}.get(row, row * row) for row in range(200)]
    content = "".join(f"{size},{'ab'[row % 2]}\n" for row, size in enumerate(sizes)).encode()
    edits = [{"row": row, "cells": {"x1": "5"}} for row in (3, 8, 7)]
    for count, notes in ((0, 1), (2, 1), (3, 0)):
        assert len(data.preview(Session(), content, {}, touched(edits[:count]))["doubts"]) == notes
        draft = {"table": data.open(Session(), content, {})["packed"], "edits": edits[:count]}
        keys = [note["key"] for note in data_notices(Session().open(draft).experiment)]
        assert keys.count("read.strays") == notes


def wanted(*pairs):
    return [
        {"name": name, "source": source, "nominal": False, "target": source in ("o1", "o2", "play")}
        for name, source in pairs
    ]


def test_edited_columns_keep_the_books_exercise_as_far_as_it_still_fits():
    book = Session().open({"model": "mlp", "data": "mazur"})
    columns = wanted(("u", "i1"), ("i2", "i2"), ("p", "o1"), ("q", "o2"))
    renamed = changed(book.resolved, data.with_columns(book, [0], columns)).resolved.scene["settings"]
    assert (renamed["target"], renamed["more_targets"]) == ("p", ["q"])
    assert renamed["initial_weights"] == book.scene["settings"]["initial_weights"] is not None

    wider = changed(book.resolved, data.with_columns(book, [0], wanted(("new", None)) + columns)).resolved
    assert list(wider.experiment.features) == ["new", "u", "i2"]
    settings = wider.scene["settings"]
    assert (settings["solver"], settings["learning_rate_init"]) == ("sgd", 0.5)
    assert settings["initial_weights"] is None


@pytest.mark.parametrize("name", ["", "play"])
def test_an_edited_column_needs_a_name_of_its_own(name):
    session = Session().open({"model": "id3", "data": "weather"})
    with pytest.raises(MelonError, match="Give each column a name"):
        data.with_columns(session, [0, 1], wanted((name, "outlook"), ("play", "play")))
