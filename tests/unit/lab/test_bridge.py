import json
import math

import numpy as np

from melonlab.lab import bridge


def asking(own):
    return lambda **request: json.loads(own.handle(json.dumps({"lab": 1, **request}))[0])


def fit(ask, draft):
    ask(call="scene.open", args={"draft": draft})
    while not ask(call="scene.advance", args={})["value"]["done"]:
        pass


def test_arrays_travel_aligned_in_the_buffer_and_nothing_else_is_infinite():
    text, buffer = bridge.encode({"a": np.array([True]), "b": np.array([[1.5], [np.nan]]), "c": [math.inf]})
    assert json.loads(text) == {
        "a": {"$array": ["uint8", 0, 1]},
        "b": {"$array": ["float64", 8, 2]},
        "c": [None],
    }
    np.testing.assert_array_equal(np.frombuffer(buffer, float, offset=8), [1.5, np.nan])


def test_a_refusal_is_data_and_a_closed_lab_lets_go():
    own = bridge.Bridge()
    ask = asking(own)
    refusal = ask(call="scene.open", args={"draft": {"model": "forest"}})["error"]
    assert (refusal["key"], refusal["values"]["setting"]) == ("error.param_word", "model")
    assert own.sessions
    ask(close=True)
    assert not own.sessions


def test_a_call_can_be_about_an_earlier_step_and_leaves_the_lab_where_it_is():
    ask = asking(bridge.Bridge())
    fit(ask, {"model": "id3", "data": "weather"})
    scores = [ask(call="scene.summary", args=args)["value"]["scores"] for args in ({}, {"at_step": -1}, {})]
    assert [round(14 * each["train"]) for each in scores] == [14, 9, 14]


def test_two_bridges_share_nothing():
    first, second = asking(bridge.Bridge()), asking(bridge.Bridge())
    first(call="scene.open", args={"draft": {"model": "id3", "data": "weather"}})
    second(call="scene.open", args={"draft": {"model": "cart"}})
    second(close=True)
    setup = first(call="scene.change", args={"change": {}, "halted": False})["value"]
    assert setup["scene"]["model"] == "id3"


def test_a_stream_goes_slice_by_slice_until_it_ends_or_is_cancelled(monkeypatch):
    monkeypatch.setattr(bridge, "SLICE", -1)
    ask = asking(bridge.Bridge())
    fit(ask, {"settings": {"size": 5000, "max_depth": 1}})
    cancelled = ask(call="scene.scores", args={})["job"]
    ask(cancel=cancelled)
    assert ask(job=cancelled) == {}
    replies = [ask(call="scene.scores", args={})]
    while "job" in replies[-1]:
        replies.append(ask(job=replies[-1]["job"]))
    assert replies[0]["value"] is None
    assert 0.5 < replies[-2]["value"]["test"] <= 1
