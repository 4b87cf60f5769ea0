"""A lesson or a book's example leaves the user's tables and edits within reach."""

import json
from copy import deepcopy

import pytest

import melonlab as ml
from melonlab.data.packing import pack_table
from melonlab.lab.calls import scene, share
from melonlab.lab.session import Session
from melonlab.lab.welcome import opening_draft
from melonlab.registry import FAMILIES
from melonlab.teach.lessons.library import find_page

TABLE = pack_table(ml.read_table(b"size,secret,kind\n1,a,x\n2,b,y\n3,a,x\n4,b,y\n"))
FOGGY = [{"row": 0, "cells": {"outlook": "foggy"}}]
LESSON = {"lesson": "parts-of-a-tree", "page": "1"}
STUMP = {"lesson": "entropy", "page": "1"}


def started(draft):
    session = Session()
    scene.open(session, draft)
    return session


def take_lesson(session):
    """Two pages, with a reload between them."""
    scene.open(session, {"typed": LESSON}, detour_from={})
    session = started(json.loads(json.dumps(session.scene)))
    scene.open(session, {"typed": LESSON | {"page": "2"}}, detour_from=LESSON)
    return session


def test_her_table_waits_with_its_name_edits_and_target_and_is_not_shared():
    edits = [{"row": 1, "cells": {"size": 9.0}}]
    session = started({"table": TABLE, "file": "mine.csv", "edits": edits, "settings": {"target": "secret"}})
    source = session.resolved.ids["source"]
    session = take_lesson(session)
    assert list(session.scene["aside"]["elsewhere"]) == [source]
    for options in (LESSON, {}):
        assert "aside" not in share.stored(session, None, {}, options, "whole")["scene"]
    back = scene.change(session, {"data": "table", "table": TABLE})["scene"]
    assert (back["file"], back["edits"], back["settings"]["target"]) == ("mine.csv", edits, "secret")


def test_her_edits_of_the_lessons_own_set_wait_until_she_asks_for_it():
    assert find_page(LESSON["lesson"], 2).scene["data"] == "weather"
    session = take_lesson(started({"data": "weather", "edits": FOGGY}))
    assert session.scene["edits"] == []
    assert "foggy" not in json.dumps(share.stored(session, None, {}, {}, "whole")["scene"])
    assert scene.change(session, {"model": "cart"})["scene"]["edits"] == []
    assert scene.change(session, {"data": "weather"})["scene"]["edits"] == FOGGY
    assert scene.change(session, {"data": "weather"})["scene"]["edits"] == FOGGY


def test_they_outlast_a_books_example_and_other_data():
    session = started({"data": "weather", "edits": FOGGY})
    for _ in range(2):
        scene.open(session, {"typed": {"data": "weather"}}, detour_from={})
    scene.change(session, {"data": "xor-gate"})
    assert scene.change(session, {"data": "weather"})["scene"]["edits"] == FOGGY


def test_newer_edits_change_places_with_them():
    session, misty = started({"data": "weather", "edits": FOGGY}), [{"row": 1, "cells": {"outlook": "misty"}}]
    scene.open(session, {"typed": {"data": "weather"}}, detour_from={})
    scene.change(session, {"edits": misty})
    assert [scene.change(session, {"data": "weather"})["scene"]["edits"] for _ in range(2)] == [FOGGY, misty]


@pytest.mark.parametrize("tried", [{"edits": FOGGY}, {"data": "iris", "settings": {"test_share": 0.5}}])
def test_what_she_tries_on_a_page_is_not_kept(tried):
    session = started({})
    scene.open(session, {"typed": LESSON}, detour_from={})
    scene.change(session, tried)
    again = scene.open(session, {"typed": LESSON}, detour_from=LESSON)["scene"]
    assert again == started({"typed": LESSON}).scene


def test_examples_that_she_only_looked_at_are_no_work_to_go_back_to():
    session = started(opening_draft(FAMILIES["svm"].welcome))
    for typed in ({"data": "watermelon-2.0"}, STUMP, LESSON):
        scene.change(session, {"step": 1, "settings": {"data_tab": "table"}})
        assert "elsewhere" not in scene.open(session, {"typed": typed}, detour_from={})["scene"]["aside"]


@pytest.mark.parametrize("data", ["iris", "weather", "moons"])
def test_settings_on_an_unedited_set_return_with_it(data):
    session = started({"data": "wine", "model": "svm", "settings": {"C": 7, "test_share": 0.4}})
    scene.change(session, {"data": data, "model": "cart", "settings": {"max_depth": 4, "test_share": 0.5}})
    before = deepcopy(session.scene)
    session = take_lesson(session)
    scene.open(session, {"typed": STUMP}, detour_from={})
    assert session.scene["aside"]["detour"]["back"] == data
    back = scene.change(session, {"data": data, "resume": True})["scene"]
    assert (back["model"], back["settings"]) == ("cart", before["settings"])
    other = scene.change(session, {"data": "wine", "family": "svm"})["scene"]["settings"]
    assert (other["C"], other["test_share"]) == (7, 0.4)


@pytest.mark.parametrize("first", ["iris", "weather"])
def test_the_way_back_leads_to_her_latest_work(first):
    session = take_lesson(started({"data": first, "settings": {"max_depth": 4}}))
    scene.change(session, {"settings": {"max_depth": 2}})
    session = take_lesson(session)
    back = scene.change(session, {"data": session.scene["aside"]["detour"]["back"], "resume": True})["scene"]
    assert (back["data"], back["settings"]["max_depth"]) == ("weather", 2)


def at_work():
    session = started({"table": TABLE, "model": "cart", "settings": {"max_depth": 4, "ignored": ["secret"]}})
    for change in ({"family": "svm"}, {"settings": {"kernel": "linear"}}, {"family": "tree"}):
        scene.change(session, change)
    return session


def test_her_model_and_every_familys_settings_return_with_her_table_after_two_lessons():
    session = at_work()
    before = deepcopy(session.scene)
    session = take_lesson(session)
    scene.open(session, {"typed": STUMP}, detour_from={})
    assert session.scene["aside"]["detour"]["back"] in session.scene["aside"]["elsewhere"]
    assert "linear" not in json.dumps(share.stored(session, None, {}, {}, "whole")["scene"])
    back = scene.change(session, {"data": "table", "table": TABLE})["scene"]
    assert (back["model"], back["settings"]) == ("cart", before["settings"])
    assert "detour" not in back["aside"]
    assert scene.change(session, {"family": "svm"})["scene"]["settings"]["kernel"] == "linear"


@pytest.mark.parametrize("homework", [False, True])
def test_a_lessons_settings_stay_behind_when_she_opens_a_new_table(homework):
    session = started({"typed": STUMP})
    assert session.scene["settings"]["max_depth"] == 1
    assert scene.change(session, {"data": "weather"})["scene"]["settings"]["max_depth"] == 1
    opened = scene.change(session, {"data": "table", "table": TABLE, "homework": homework})["scene"]
    assert opened["settings"]["max_depth"] is None


def test_the_way_back_to_an_edited_set_brings_her_model():
    session = take_lesson(
        started({"data": "weather", "model": "cart", "edits": FOGGY, "settings": {"max_depth": 4}})
    )
    back = scene.change(session, {"data": session.scene["aside"]["detour"]["back"], "resume": True})["scene"]
    assert (back["model"], back["settings"]["max_depth"], back["edits"]) == ("cart", 4, FOGGY)
