import json
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from melonlab.errors import MelonError
from melonlab.params import Param

C = Param("C", "float", 1.0, low=0, exclusive=True, infinite=True)
DEPTH = Param("max_depth", "int", None, low=1, optional=True)
GAMMA = Param("gamma", "float", "scale", low=0, words=("scale", "auto"))
SIZES = Param("sizes", "int", [8], low=1, many=True)
NAMES = Param("names", "text", None, many=True, optional=True)
NAME = Param("name", "text", None, optional=True)
ACTIVATION = Param("activation", "word", "relu", words=("relu", "tanh"), many=True, single=True)
FLAG = Param("flag", "bool", False)


@pytest.mark.parametrize(
    ("param", "text", "value"),
    [
        (C, "1e-3", 0.001),
        (C, "inf", "inf"),
        (DEPTH, "3", 3),
        (DEPTH, "None", None),
        (GAMMA, "Scale", "scale"),
        (SIZES, "8, 4", [8, 4]),
        (SIZES, "", []),
        (NAMES, '["a,b"]', ["a,b"]),
        (ACTIVATION, "tanh", "tanh"),
        (ACTIVATION, "tanh,relu", ["tanh", "relu"]),
        (FLAG, "TRUE", True),
    ],
)
def test_typed_text_is_read(param, text, value):
    assert param.parse(text) == value


@pytest.mark.parametrize(
    ("param", "value"),
    [(C, v) for v in (0, -1, math.nan, "1", None, True, [1], {}, 10**400)]
    + [
        (DEPTH, 2.5),
        (DEPTH, 0),
        (GAMMA, math.inf),
        (SIZES, 8),
        (SIZES, [0]),
        (ACTIVATION, "sine"),
        (FLAG, 1),
    ],
)
def test_a_wrong_value_is_refused_by_name(param, value):
    with pytest.raises(MelonError, match=param.name) as caught:
        param.check(value)
    assert caught.value.notice["values"]["setting"] == param.name


def test_infinity_survives_json():
    assert C.check(json.loads(json.dumps(C.plain(math.inf), allow_nan=False))) == math.inf


@settings(derandomize=True, deadline=None, database=None)
@given(st.data())
def test_whatever_is_spelt_is_read_back(data):
    awkward = st.text(',"[] anoe') | st.sampled_from(["none", "None", ""])
    param, values = data.draw(
        st.sampled_from(
            [
                (NAME, st.none() | awkward),
                (NAMES, st.none() | st.lists(awkward)),
                (C, st.floats(1e-300, 1e300)),
                (ACTIVATION, st.lists(st.sampled_from(ACTIVATION.words))),
            ]
        )
    )
    value = data.draw(values)
    assert param.parse(param.spell(value)) == value
