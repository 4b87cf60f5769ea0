"""Writes a link, a scene file and their results for each family, in the present format.

Run it once for each new format: ``PYTHONPATH=pylib .venv/bin/python tests/samples/make.py``. Once a format is
released its folder must not change, since it stands for the links and files that people have kept.
"""

import json
from pathlib import Path
from urllib.parse import urlencode

from melonlab.data.builtin import load_dataset
from melonlab.data.packing import pack_table
from melonlab.families.neural import run as neural
from melonlab.family import VERSION
from melonlab.lab.calls.share import stored
from melonlab.lab.session import Session

DRAFTS = {
    "tree": {
        "model": "c45",
        "table": pack_table(load_dataset("watermelon-3.0")),
        "edits": [{"row": 2, "cells": {"密度": None}}],
        "settings": {"max_depth": 3, "notation": "li", "pruning": "none"},
        "interventions": [{"path": [], "feature": "脐部"}],
        "step": 2,
    },
    "neural": {
        "model": "mlp",
        "data": "circles",
        "settings": {"size": 60, "hidden_layer_sizes": [4, 3], "batch_size": 5, "seed": 3},
        "interventions": [{"step": 50, "rate": 0.02}, {"step": 100, "weight": [1, 0, 1], "value": 0.5}],
        "step": 1000,
    },
    "svm": {
        "model": "svm",
        "data": "linear",
        "edits": [
            {"row": 30, "cells": {"x1": 2.5, "x2": -2.25, "class": "A"}},
            {"row": 4, "cells": {}, "erased": True},
        ],
        "settings": {"size": 30, "kernel": "rbf", "gamma": 0.5, "C": "inf"},
        "interventions": [{"step": 1, "rows": [0, 1]}],
    },
}
NOTES = {
    "stride": "batch",
    "line_up": [{"place": "2", "family": "svm", "settings": {"C": 3.0}}],
    "code": {"kernel": "kernel = lambda x, z: (x @ z + 1) ** 2"},
}
ASIDE = {
    "general": {"tree": {"model": "id3", "settings": {"max_depth": 2}}},
    "elsewhere": {"blank": {"": {"edits": [{"row": 0, "cells": {"x1": 1.0, "x2": 2.0, "class": "A"}}]}}},
}


def results(session):
    """The summary, and enough of the model at the scene's step to tell it from any other."""
    model, experiment = session.model, session.experiment
    outputs = getattr(model, "decision_function", None) or model.predict_proba
    first_rows = outputs(experiment.inputs(experiment.train[:12]))
    return {"summary": session.summary(), "outputs": first_rows.ravel().tolist()}


def write(folder):
    folder.mkdir(exist_ok=True)
    for family, draft in DRAFTS.items():
        session = Session().open(draft | ({} if family == "tree" else {"aside": ASIDE})).finish()
        forms = stored(session, session.scene["step"], NOTES, {}, "own")
        fields = forms["fields"] | ({"table": draft["table"]} if "table" in draft else {})
        texts = {
            "link": "index.html#" + urlencode(fields, safe=",:"),
            "melonlab.json": json.dumps(forms["scene"], ensure_ascii=False, indent=1),
            "expected.json": json.dumps(results(session), ensure_ascii=False, indent=1),
        }
        for suffix, text in texts.items():
            (folder / f"{family}.{suffix}").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    neural.WORTH_A_CHECKPOINT = 0  # so that even this short run is stored with one
    write(Path(__file__).parent / f"format-{VERSION}")
