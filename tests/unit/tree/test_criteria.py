"""The function that a student reads, or writes, is the one that decides."""

import numpy as np
import pytest

import melonlab as ml
from melonlab.errors import MelonWarning
from melonlab.tree import criteria
from melonlab.tree.gain import Gain
from melonlab.tree.structure import Stop


def lopsided(p):
    """Concave, but it tells the classes apart, and a share below 0 would give it NaN."""
    assert np.allclose(p.sum(axis=-1), 1)
    return np.sqrt(p * (1 - p)) @ np.arange(1, p.shape[-1] + 1)


def mixed_rows(seed, classes=3, rows=60):
    rng = np.random.default_rng(seed)
    columns = [rng.normal(size=rows).round(1), rng.choice(list("abcde"), rows), rng.integers(0, 5, rows)]
    cells = zip(*(column.tolist() for column in columns), strict=True)
    X = [[None if seed % 2 and rng.random() < 0.1 else cell for cell in row] for row in cells]
    return X, rng.integers(0, classes, rows), rng.choice([0.5, 1, 3], rows) if seed % 4 > 1 else None


def grown(criterion, kind=ml.ID3Classifier, **settings):
    return [
        str(kind(criterion=criterion, max_depth=4, **settings).fit(*mixed_rows(seed))) for seed in range(4)
    ]


@pytest.mark.parametrize("kind", [ml.ID3Classifier, ml.CARTClassifier])
@pytest.mark.parametrize("pruning", ["none", "pre", "cross_validation"])
@pytest.mark.parametrize("name", ["entropy", "gini"])
def test_a_closed_form_grows_the_tree_of_its_function(name, pruning, kind):
    gains = [
        kind(criterion=c).prepare(*mixed_rows(0))[0].target.gain for c in (name, getattr(criteria, name))
    ]
    assert [type(gain) is Gain for gain in gains] == [False, True]
    assert grown(name, kind, pruning=pruning) == grown(getattr(criteria, name), kind, pruning=pruning)


@pytest.mark.parametrize("name", ["entropy", "gini"])
@pytest.mark.parametrize("seed", range(4))
def test_a_closed_form_gives_every_split_the_gain_of_its_function(name, seed):
    X, y, weights = mixed_rows(seed, classes=2 + seed)

    def gains(criterion):
        model = ml.CARTClassifier(criterion=criterion, max_depth=1).fit(X, y, weights)
        root = ml.explain(model, X, y, sample_weight=weights)[0].facts
        return np.concatenate([candidate.alternatives.gains for candidate in root.candidates])

    assert gains(name) == pytest.approx(gains(getattr(criteria, name)), abs=1e-12)


@pytest.mark.parametrize("name", ["entropy", "gini", "misclassification"])
def test_replacing_the_readable_function_changes_the_tree(name, monkeypatch):
    before = grown(name)
    monkeypatch.setattr(criteria, name, lopsided)
    assert grown(name) == grown(lopsided) != before


class Overriding(criteria.Gini):
    def impurity(self, p):
        return lopsided(p)


class Mixin:
    impurity = staticmethod(lopsided)


class MixedIn(Mixin, criteria.Entropy):
    pass


@pytest.mark.parametrize(
    "criterion", [Overriding(), MixedIn(), criteria.Gini(lopsided), ml.Criterion(lopsided)]
)
def test_another_function_gets_neither_the_closed_form_nor_the_formula(criterion):
    assert grown(criterion) == grown(lopsided)
    assert criterion.notation._replace(called="") == criteria.Notation()


def worked(criterion, **options):
    X, y = ml.load_dataset("watermelon-2.0").xy()
    model = ml.ID3Classifier(criterion=criterion, class_order=["是", "否"]).fit(X, y)
    return ml.explain(model, X, y)[0].to_markdown(**options)


def test_the_misclassification_error_by_hand():
    # 8 of the 17 melons are good. By 纹理, 2 + 1 + 0 of them are outside their branches' majorities.
    text = worked("misclassification")
    assert r"1 - \max\left(\frac{8}{17}, \frac{9}{17}\right) = 0.471" in text
    assert "0.471 - 0.176 = 0.294" in text
    assert "分类误差率最小" in worked("misclassification", lang="zh")


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_function_is_explained_as_itself(lang):
    text = worked(lambda p: p.min(axis=-1) / 2, lang=lang)
    assert r"I\left(\frac{8}{17}, \frac{9}{17}\right) = 0.235" in text and "0.235 - 0.0882 = 0.147" in text
    assert r"I\left(\frac{0}{3}, \frac{3}{3}\right)" in text
    assert not any(word in text for word in ("log", "Ent", "Gini", "entropy", "熵", "基尼"))
    assert r"I(D) = \min_k p_k" in worked(ml.Criterion(lambda p: p.min(axis=-1), r"\min_k p_k"), lang=lang)


def test_purity_does_not_depend_on_the_function():
    assert grown(lambda p: -(p * p).sum(axis=-1)) == grown("gini")
    X, y = [[0], [1], [2], [3]], [0, 1, 0, 1]
    with pytest.warns(MelonWarning, match="pure node"):
        assert ml.CARTClassifier(criterion=lambda p: 0 * p[:, 0]).fit(X, y).score(X, y) == 1


def test_a_split_that_does_harm_is_not_made():
    with pytest.warns(MelonWarning, match="pure node"):
        model = ml.CARTClassifier(criterion=lambda p: (p * p).sum(axis=-1)).fit([[0], [1], [2]], [0, 1, 1])
    assert model.tree_.stop.tolist() == [Stop.MIN_GAIN]


def test_a_function_may_overwrite_its_shares():
    assert grown(lambda p: 1 - np.square(p, out=p).sum(axis=-1)) == grown("gini")


@pytest.mark.parametrize(
    "function", [lambda p: "a", lambda p: p, lambda p: None, lambda p: np.where(p[:, 0], 1, np.nan)]
)
def test_a_function_that_gives_no_number_for_each_node_is_refused(function):
    with pytest.raises(ml.MelonError, match="one finite number for each row"):
        grown(function)


def test_a_model_is_saved_only_if_its_criterion_is_a_name(tmp_path):
    X, y, _ = mixed_rows(0)
    model = ml.CARTClassifier(criterion="misclassification").fit(X, y)
    ml.save(model, tmp_path / "named.json")
    assert str(ml.load(tmp_path / "named.json")) == str(model)
    for criterion in (lopsided, ml.Criterion(lopsided)):
        with pytest.raises(ml.MelonError, match="holds no code"):
            ml.save(ml.CARTClassifier(criterion=criterion).fit(X, y), tmp_path / "own.json")
    assert not (tmp_path / "own.json").exists()
