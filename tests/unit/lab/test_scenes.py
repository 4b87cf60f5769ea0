import json
import math

import pytest

from melonlab import MelonError
from melonlab.data.builtin import DATASETS
from melonlab.lab.scenes import resolve


@pytest.mark.parametrize("model", ["cart", "mlp", "svm"])
@pytest.mark.parametrize("data", DATASETS)
def test_a_resolved_scene_is_plain_json_and_resolves_to_itself(model, data):
    scene = resolve({"model": model, "data": data}).scene
    assert resolve(json.loads(json.dumps(scene, allow_nan=False))).scene == scene


def test_a_scene_spells_out_every_parameter_of_its_estimator():
    resolved = resolve({"model": "svm", "typed": {"C": "inf"}})
    stored = {name for name, param in resolved.estimator().declared().items() if param.place != "library"}
    assert stored <= resolved.scene["settings"].keys()
    assert (resolved.scene["settings"]["C"], resolved.estimator().C) == ("inf", math.inf)


@pytest.mark.parametrize(
    ("draft", "code"),
    [
        ([], "not_a_scene"),
        ({"version": 4, "anything": 1}, "scene_version"),
        ({"settings": []}, "scene_part"),
        ({"script": "x"}, "scene_part"),
        ({"interventions": [3]}, "scene_part"),
        ({"data": "table"}, "scene_part"),
        ({"model": "forest"}, "param_word"),
        ({"data": ["moons"]}, "param_word"),
        ({"format": "melonlab-model", "model": "cart"}, "model_not_scene"),
        ({"step": -2}, "param_int"),
        ({"typed": {"max_depth": "deep"}}, "param_int"),
        ({"settings": {"C": 1}}, "unknown_setting"),
        ({"settings": {"target": "z"}}, "no_column"),
        ({"model": "id3", "data": "sine"}, "only_classifies"),
    ],
)
def test_a_bad_scene_is_refused(draft, code):
    with pytest.raises(MelonError) as caught:
        resolve(draft)
    assert caught.value.code == code
