"""Finds any missing message, in any language, that the library or the page asks for."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

from melonlab.data.builtin import DATASETS
from melonlab.lab.scenes import resolve
from melonlab.registry import MODELS, family_of
from melonlab.teach.exercises.wording import messages
from melonlab.words import LANGUAGES, PLACEHOLDER, catalogue, files_of

ROOT = Path(__file__).parents[2]
PYTHON = "\n".join(path.read_text("utf-8") for path in (ROOT / "pylib").rglob("*.py"))
PAGE = "\n".join(
    p.read_text("utf-8") for p in (ROOT / "web/src").rglob("*.ts*") if "generated" not in p.parts
)
ENGLISH = catalogue("en")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_language_has_the_same_messages_with_the_same_values(lang):
    def placeholders(messages):
        return {key: set(PLACEHOLDER.findall(text)) for key, text in messages.items()}

    assert placeholders(catalogue(lang)) == placeholders(ENGLISH)
    assert all(catalogue(lang).values())


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_key_is_defined_twice(lang):
    files = (json.loads(path.read_bytes(), object_pairs_hook=list) for path in files_of(lang))
    counts = Counter(key for pairs in files for key, _ in pairs)
    assert [key for key, count in counts.items() if count > 1] == []


def test_every_key_named_in_the_source_exists():
    codes = re.findall(r'\bMelon\w*(?:Error|Warning)\(\s*"(\w+)"', PYTHON)
    keys = re.findall(
        r'\b(?:notice|rich|word|paragraph|heading|note|result|pseudocode)\(\s*"(\w+\.[\w.]+)"', PYTHON
    )
    page_keys = re.findall(r'\b(?:t\(|label: )\s*"(\w+\.[\w.-]+)"', PAGE)
    assert min(len(codes), len(keys), len(page_keys)) > 50
    assert {*(f"error.{code}" for code in codes), *keys, *page_keys} <= {*ENGLISH, *messages("en")}


def test_the_page_gives_no_message_without_the_values_that_it_needs():
    bare = re.findall(r'\bt\("([\w.-]+)"\)', PAGE)
    assert len(bare) > 50
    assert [key for key in bare if PLACEHOLDER.search(ENGLISH[key])] == []


@pytest.mark.parametrize(
    ("model", "data"), [(model, "blobs") for model in MODELS] + [(m, "sine") for m in ("cart", "mlp", "svm")]
)
def test_every_control_has_a_label_help_and_words(model, data):
    missing = []
    for name, param in resolve({"model": model, "data": data}).sheet.params().items():
        for suffix in ("", ".help", *(f".is.{word}" for word in param.words)):
            if (
                not {f"param.{name}{suffix}", f"param.{family_of(model).name}.{name}{suffix}"}
                & ENGLISH.keys()
            ):
                missing.append(name + suffix)
    assert missing == []


def test_every_built_in_set_has_a_name():
    assert {f"dataset.{name}" for name in DATASETS} <= ENGLISH.keys()
