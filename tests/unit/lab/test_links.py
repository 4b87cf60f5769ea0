import json
import zlib
from base64 import urlsafe_b64encode

import pytest

from melonlab.data.builtin import DATASETS
from melonlab.data.packing import squeeze
from melonlab.errors import MelonError
from melonlab.lab.calls.share import stored
from melonlab.lab.links import FORMAT, PACKED, TEXTS, read_fields, write_fields
from melonlab.lab.scenes import resolve
from melonlab.lab.session import Session
from melonlab.registry import MODELS
from melonlab.words import catalogue


def opened(fields, **parts):
    return resolve(read_fields({"typed": fields, **parts}))


def every_kind_of_scene():
    for data in DATASETS:
        yield resolve({"data": data})
    for model in MODELS:
        yield resolve({"model": model, "data": "penguins"})
    for model in ("cart", "mlp", "svm"):
        yield resolve({"model": model, "data": "diabetes"})


@pytest.mark.parametrize("short", [False, True])
def test_fields_bring_back_every_built_in_scene(short):
    for resolved in every_kind_of_scene():
        assert opened(write_fields(resolved.scene, resolved, short)).scene == resolved.scene


@pytest.mark.parametrize("short", [False, True])
@pytest.mark.parametrize(
    "draft",
    [
        {"model": "svm", "data": "linear", "settings": {"C": "inf", "kernel": "rbf", "gamma": 0.1 + 0.2}},
        {"model": "mlp", "settings": {"hidden_layer_sizes": [], "activation": "relu"}, "step": 0},
        {"model": "mlp", "settings": {"hidden_layer_sizes": [3, 2], "activation": ["relu", "tanh"]}},
        {"data": "watermelon-3.0", "settings": {"target": "纹理", "ignored": ["色泽", "密度"]}, "step": 2},
        {"data": "iris", "edits": [{"row": 150, "cells": {}}, {"row": 0, "cells": {}, "erased": True}]},
        {"interventions": [{"path": [0], "feature": "a&b=c#"}], "checkpoint": "abc"},
        {"notes": {"stride": "batch", "row": {"start": 3, "cells": {"x1": "a&b"}}}, "file": "西瓜 #1.csv"},
    ],
)
def test_fields_bring_back_what_the_user_changed(draft, short):
    resolved = resolve(draft)
    assert opened(write_fields(resolved.scene, resolved, short)).scene == resolved.scene


def test_full_fields_spell_out_every_setting_and_short_ones_only_the_changes():
    resolved = opened({"model": "cart", "data": "moons", "max_depth": "7", "step": "2"})
    assert write_fields(resolved.scene, resolved).keys() > resolved.scene["settings"].keys()
    assert write_fields(resolved.scene, resolved, short=True) == {
        "version": "3",
        "model": "cart",
        "data": "moons",
        "target": resolved.experiment.target,
        "max_depth": "7",
        "step": "2",
    }


def test_edits_may_be_written_by_hand():
    edits = [{"row": 3, "cells": {"x1": 0.5}}]
    assert opened({"edits": json.dumps(edits)}).scene["edits"] == edits


def test_every_setting_can_be_an_attribute():
    """The element finds their names in the catalogue, in lower case, beside the parts and its own options."""
    names = {name for resolved in every_kind_of_scene() for name in resolved.scene["settings"]}
    helped = {
        key.split(".")[-2] for key in catalogue("en") if key.startswith("param.") and key.endswith(".help")
    }
    taken = {FORMAT.name, *TEXTS, *PACKED, "table", "step", "kept", "lang", "theme", "show", "hide", "lock"}
    taken |= {"id", "class", "style", "title", "hidden", "site", "status"}
    assert names <= helped
    assert len({name.lower() for name in names} - taken) == len(names)


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"max_depth": "-1"}, "param_int"),
        ({"step": "two"}, "param_int"),
        ({"step": "-2"}, "param_int"),
        ({"model": "forest"}, "param_word"),
        ({"max_dept": "3"}, "unknown_setting"),
        ({"data": "table"}, "scene_part"),
        ({"version": "x"}, "param_int"),
        ({"version": "4", "edits": "?", "novelty": "1"}, "scene_version"),
        ({"edits": squeeze(b'[{"row": 0, "cells": {}}]')[:-6]}, "damaged_packing"),
        ({"edits": "西瓜"}, "damaged_packing"),
        ({"edits": squeeze(b"\xff\xfe\xfd")}, "scene_part"),
        ({"edits": squeeze(b'{"row": 0}')}, "scene_part"),
        ({"edits": "[" * 100_000}, "scene_part"),
        ({"interventions": "[1]"}, "scene_part"),
        ({"aside": '{"general": {"tree": {"settings": 3}}}'}, "scene_part"),
        ({"notes": '{"line_up": [{"place": "1", "family": "forest", "settings": {}}]}'}, "scene_part"),
        ({"notes": '{"practice": {"question": 3}}'}, "scene_part"),
    ],
)
def test_a_damaged_link_is_refused_with_a_reason(fields, code):
    with pytest.raises(MelonError) as refusal:
        opened(fields)
    assert refusal.value.code == code


def test_a_link_that_unpacks_to_a_gigabyte_is_refused():
    stream = zlib.compressobj()
    start = stream.compress(bytes(2**20)) + stream.flush(zlib.Z_FULL_FLUSH)
    megabyte = stream.compress(bytes(2**20)) + stream.flush(zlib.Z_FULL_FLUSH)
    bomb = urlsafe_b64encode(start + megabyte * 1024).decode()
    for fields, parts in (({"edits": bomb}, {}), ({}, {"table": bomb})):
        with pytest.raises(MelonError, match="unpacks to more than"):
            opened(fields, **parts)


def test_a_stored_network_carries_its_checkpoint_and_reopens_with_the_same_weights(monkeypatch):
    monkeypatch.setattr("melonlab.families.neural.run.WORTH_A_CHECKPOINT", 1)
    session = Session().open({"model": "mlp", "settings": {"size": 40}, "step": 5000}).finish()
    fields = stored(session, session.scene["step"], {}, {}, "own")["fields"]
    assert "checkpoint" in fields
    again = Session().open(read_fields({"typed": fields})).finish()
    assert again.step == 5000
    for ours, theirs in zip(session.model.coefs_, again.model.coefs_, strict=True):
        assert (ours == theirs).all()
