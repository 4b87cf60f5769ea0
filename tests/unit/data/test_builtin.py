import subprocess
import sys

import numpy as np
import pytest
from sklearn import datasets
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from melonlab import MelonError, load_dataset
from melonlab.data.builtin import DATASETS, FOLDER
from melonlab.words import LANGUAGES, catalogue

POINTS = [name for name, dataset in DATASETS.items() if dataset.group == "points" and name != "blank"]


@pytest.mark.parametrize("name", DATASETS)
def test_every_set_has_a_target_a_credit_and_its_translations(name):
    table = load_dataset(name)
    assert table.target in table.names
    assert all({f"dataset.{name}", f"dataset.{name}.credit"} <= catalogue(lang).keys() for lang in LANGUAGES)
    texts = {text for column in table.columns for text in (column.name, *(column.categories or ()))}
    worded = {text for text in texts if not text.isascii() or (len(text) > 2 and text[0].isalpha())}
    assert worded <= {text for entries in table.glossary.values() for text in entries}


@pytest.mark.parametrize("name", ["iris", "wine", "breast-cancer", "digits", "diabetes"])
def test_real_sets_equal_their_source(name):
    source = getattr(datasets, f"load_{name.replace('-', '_')}")(
        **{"scaled": False} if name == "diabetes" else {}
    )
    table = load_dataset(name)
    np.testing.assert_array_equal(np.asarray(table.xy()[0]), source.data)
    np.testing.assert_array_equal(table[table.target].values, source.target)


def test_penguins():
    table = load_dataset("penguins")
    assert np.bincount(table["species"].values.astype(int)).tolist() == [152, 124, 68]
    assert [int(np.isnan(column.values).sum()) for column in table.columns] == [0, 0, 2, 2, 2, 2, 11, 0]


@pytest.mark.parametrize("name", POINTS)
def test_generated_classes_are_centred_and_can_be_told_apart(name):
    X, y = load_dataset(name, size=1200).xy()
    X = np.asarray(X)
    assert np.abs(X.mean(axis=0)).max() < 0.2 and 2 < np.quantile(np.abs(X), 0.98) < 3.3
    assert KNeighborsClassifier().fit(X[:900], y[:900]).score(X[900:], y[900:]) > 0.88


def test_a_larger_size_adds_points_and_a_seed_changes_them():
    few, many = (np.asarray(load_dataset("moons", size=size)) for size in (20, 50))
    assert (few == many[:20]).all()
    assert (few != np.asarray(load_dataset("moons", size=20, data_seed=1))).any()


@pytest.mark.parametrize("seed", range(5))
def test_the_linear_set_is_separable(seed):
    X, y = load_dataset("linear", size=400, data_seed=seed).xy()
    assert SVC(kernel="linear", C=1e4).fit(X, y).score(X, y) == 1


def test_a_blank_plane_has_classes_and_no_rows():
    table = load_dataset("blank", classes=3)
    assert (table.shape, table["class"].categories) == ((0, 3), ("A", "B", "C"))


@pytest.mark.parametrize(
    ("name", "settings"), [("nope", {}), ("moons", {"size": 10**9}), ("iris", {"size": 9})]
)
def test_refusals(name, settings):
    with pytest.raises(MelonError):
        load_dataset(name, **settings)


def test_loading_imports_no_reader():
    code = (
        "import sys, melonlab; melonlab.load_dataset('iris'); sys.exit('melonlab.data.read' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=FOLDER.parents[2], check=True)
