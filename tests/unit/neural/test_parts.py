"""Activations and optimisers are values: fast forms equal the plain functions, and one's own go anywhere."""

import math
import pickle
from dataclasses import replace

import numpy as np
import pytest
from sklearn.base import clone

import melonlab as ml
from melonlab import products
from melonlab.export.model_file import dumps, loads
from melonlab.families.neural.teach.practice import NetworkQuestions
from melonlab.families.neural.worked.weight import weight_facts, write_weight
from melonlab.lab.session import Session
from melonlab.neural.activations import ACTIVATIONS, RELU, SIGMOID, TANH
from melonlab.neural.history import History
from melonlab.neural.in_place import (
    FAST_ACTIVATIONS,
    FAST_UPDATERS,
    IN_BULK,
    _relu_by_bits,
    _tanh_by_exp,
    in_place,
)
from melonlab.neural.network import FEWEST_ROWS, Weight
from melonlab.neural.optimisers import ADAM, OPTIMISERS
from melonlab.worked.document import find
from melonlab.worked.markdown import to_markdown
from melonlab.worked.writer import Writer

X = np.random.default_rng(0).normal(size=(12, 2))
Y = X[:, 0] * X[:, 1] > 0
SINE = ml.Activation(np.sin, np.cos)


def adagrad(theta, g, state, rate, t):
    state["sum_of_squares"] += g**2
    return theta - rate * g / (np.sqrt(state["sum_of_squares"]) + 1e-8)


ADAGRAD = ml.Optimiser(adagrad, state=["sum_of_squares"])


def fitted(**params):
    return ml.MLPClassifier((3, 2), **{"max_iter": 4, "batch_size": 5} | params).fit(X, Y)


@pytest.mark.parametrize("plain", FAST_ACTIVATIONS, ids=repr)
def test_a_fast_activation_equals_its_plain_function(plain):
    z = np.array([[-30, -2.5, -1e-9, 0], [1e-9, 0.3, 4, 30]])
    (f, f_prime), a, slope = in_place(plain), np.empty_like(z), np.empty_like(z)
    f(z, a)
    f_prime(z, a, slope)
    assert a == pytest.approx(plain.f(z), rel=1e-14, abs=0)
    assert plain.derivative is None or slope == pytest.approx(plain.derivative(z), rel=1e-14, abs=0)


@pytest.mark.parametrize("name", [optimiser.name for optimiser in FAST_UPDATERS])
def test_a_fast_optimiser_equals_its_plain_function(name):
    plain = replace(OPTIMISERS[name], tex="")  # no longer the built-in one, so its step is what runs
    constants = {"momentum": 0.7, "rho": 0.8, "beta_1": 0.6, "beta_2": 0.95, "epsilon": 0.01}
    fast, slow = (fitted(solver=solver, learning_rate_init=0.05, **constants) for solver in (name, plain))
    assert (fast.state_.optimiser.name, slow.state_.optimiser.name) == (name, "")
    assert fast.state_.theta == pytest.approx(slow.state_.theta, abs=1e-13)


def test_the_plain_function_decides():
    disguised = replace(SIGMOID, f=TANH.f, derivative=TANH.derivative)
    assert fitted(activation=disguised).loss_curve_ == pytest.approx(fitted(activation="tanh").loss_curve_)
    still = fitted(solver=replace(ADAM, step=lambda theta, *others, **constants: theta))
    assert np.array_equal(still.state_.theta, clone(still).start(X, Y).state.theta)


def test_a_part_named_in_its_table_works_in_the_lab(monkeypatch):
    monkeypatch.setitem(ACTIVATIONS, "relu", ml.Activation(np.sin, np.cos, tex=r"f(z) = \sin z"))
    monkeypatch.setitem(OPTIMISERS, "adam", ml.Optimiser(adagrad, state=["sum_of_squares"]))
    settings = {"activation": "relu", "solver": "adam", "size": 20, "max_iter": 2}
    session = Session().open({"model": "mlp", "settings": settings}).finish()
    own = session.resolved.estimator().set_params(activation=SINE, solver=replace(ADAGRAD, tex="own"))
    assert np.array_equal(
        own.fit(**session.experiment.fit_arguments).state_.theta, session.model.state_.theta
    )
    assert r"\text{adagrad}" in to_markdown([session.run.worked(session.moment, Writer())])


def test_ones_own_activation_predicts_by_its_function():
    model = fitted(activation=[SINE, "linear"])
    (W1, W2, W3), (b1, b2, b3) = model.coefs_, model.intercepts_
    z = (np.sin(X @ W1 + b1) @ W2 + b2) @ W3 + b3
    assert model.predict_proba(X)[:, 1:] == pytest.approx(1 / (1 + np.exp(-z)))


def test_functions_may_write_to_what_they_are_given():
    def relu(z):
        z[z < 0] = 0
        return z

    def sgd(theta, g, state, rate, t):
        g *= rate
        theta -= g
        return theta

    own = fitted(activation=ml.Activation(relu, lambda z: z > 0, init="he"), solver=sgd)
    steps = [ml.explain(model, X, Y)[5].facts for model in (own, fitted(solver="sgd"))]
    assert np.array_equal(steps[0].layers[0].z, steps[1].layers[0].z)
    assert np.array_equal(steps[0].gradient, steps[1].gradient)
    assert np.array_equal(steps[0].new_theta, steps[1].new_theta)


def test_ones_own_optimiser_by_hand_and_at_any_moment():
    """ŷ = w + b with y = 0, from w = 1 and b = 0, so both gradients are w + b."""
    start = [{"W": [[1]], "b": [0]}]
    plain = {"alpha": 0, "standardize_targets": False, "initial_weights": start}
    model = ml.MLPRegressor((), solver=ADAGRAD, learning_rate_init=0.1, **plain)
    history, second = History(model.start([[1]], [0])), 0.9 - 0.1 * 0.8 / math.sqrt(1 + 0.8**2)
    assert [history.state(t).theta[0] for t in (50, 2, 1)][1:] == pytest.approx([second, 0.9])
    assert clone(model).partial_fit([[1]], [0]).partial_fit([[1]], [0]).coefs_[0] == pytest.approx(second)


def test_another_optimiser_does_not_inherit_the_memory():
    model = fitted(solver="momentum")  # whose v may be negative, and has no square root
    assert not model.set_params(solver="rmsprop").partial_fit(X, Y).diverged_


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_parts_with_no_tex_are_explained_by_their_own_names_and_numbers(lang):
    steps = ml.explain(
        fitted(activation=[SINE, ml.Activation(lambda z: 2 * z, lambda z: 2)], solver=ADAGRAD), X, Y
    )
    forward, _, backward, _, update = (step.to_markdown(lang) for step in steps[6:11])
    assert r"f(z) = \text{sin}(z)" in forward and r"f'(z) = \text{cos}(z)" in backward
    assert "lambda" not in forward and "Adam" not in update and r"\hat{m}" not in update
    change = steps[10].facts.update_of(Weight(3, 0, 0))
    squares = change.before["sum_of_squares"] + change.gradient**2
    assert r"\text{adagrad}" in update
    [line] = find(steps[10].document(lang).blocks, "state:sum_of_squares")
    assert line["parts"] == [r"\text{sum\_of\_squares}_t", Writer(noise=0).number(squares)]


def test_parts_with_tex_are_shown_and_asked_by_it():
    sine = replace(SINE, tex=r"f(z) = \sin z", derivative_tex=r"f'(z) = \cos z")
    rule = r"s \leftarrow s + g^2,\ \theta \leftarrow \theta - \eta g / \sqrt{s}"

    def asked(**params):
        steps = ml.explain(fitted(**params), X, Y)[1:6]
        return {q.name: q for step in steps for q in NetworkQuestions(step.facts, Writer())}, steps

    questions, steps = asked(activation=sine, solver=replace(ADAGRAD, tex=rule))
    assert sine.tex in steps[0].to_markdown() and rule in steps[4].to_markdown()
    assert questions["a.own"].answer.value in np.sin(steps[0].facts.layers[0].z)
    assert questions["own.weight"].answer.value in steps[4].facts.new_theta
    questions, _ = asked(activation=SINE, solver=ADAGRAD)  # with no TeX, by their names
    assert r"\\text{sin}" in repr(questions["a.own"].givens) and "adagrad" in repr(questions["own.weight"])
    nameless = ml.Activation(lambda z: z * 2, lambda z: 2)
    questions, _ = asked(activation=nameless, solver=lambda theta, g, state, rate, t: theta - rate * g)
    assert not any("own" in name for name in questions)
    assert "f'(z) = " in repr(questions["delta.hidden"].givens)


@pytest.mark.filterwarnings("ignore:The derivative does not match")
def test_a_wrong_derivative_is_pointed_out_by_the_finite_difference():
    model = fitted(activation=ml.Activation(np.tanh, lambda a: 1 - a**2))
    facts = weight_facts(ml.explain(model, X, Y)[4].facts, Weight(1, 0, 0), clone(model).start(X, Y))
    assert "derivative given for your activation" in to_markdown([write_weight(facts, Writer())])


def test_a_tiny_activation_is_bracketed_before_it_is_squared():
    start = [{"W": [[1e-6]], "b": [0]}, {"W": [[1]], "b": [1]}]
    model = ml.MLPRegressor((1,), "tanh", max_iter=1, initial_weights=start).fit([[1]], [0])
    assert r"(1.00\times 10^{-6})^2" in ml.explain(model, [[1]], [0])[3].to_markdown()


@pytest.mark.parametrize(
    "params", [{"activation": SINE}, {"activation": ["relu", SINE]}, {"solver": ADAGRAD}]
)
def test_a_model_that_holds_a_function_is_copied_but_not_saved(params):
    model = fitted(**params)
    assert clone(model).fit(X, Y).loss_curve_ == pickle.loads(pickle.dumps(model)).loss_curve_
    for holder in (
        model,
        fitted().set_params(**params),
        fitted(**params).set_params(**fitted().get_params()),
    ):
        with pytest.raises(ml.MelonError, match="cannot be saved"):
            dumps(holder)


def test_built_in_values_are_saved_by_name():
    model = clone(fitted(activation=[TANH, "logistic"], solver=ADAM)).fit(X, Y)
    loaded = loads(dumps(pickle.loads(pickle.dumps(model))))
    assert (loaded.activation, loaded.solver) == (["tanh", "sigmoid"], "adam")


@pytest.mark.parametrize(
    ("params", "code"),
    [
        ({"activation": np.sin}, "neural_activation_function"),
        ({"activation": ml.Activation(math.log, math.cos)}, "neural_activation_function"),
        ({"activation": ml.Activation(lambda z: [z, z], np.cos)}, "neural_activation_function"),
        ({"activation": ml.Activation(np.log, np.reciprocal)}, "neural_activation_function"),
        ({"activation": ml.Activation(np.sin, lambda z: None)}, "neural_activation_function"),
        ({"activation": ADAGRAD}, "param_word"),
        ({"solver": SINE}, "param_word"),
        ({"solver": ml.Optimiser(adagrad, state="sum_of_squares")}, "neural_optimiser"),
        ({"solver": lambda theta, g: theta - g}, "neural_optimiser"),
        ({"solver": adagrad}, "neural_step_state"),
        ({"solver": lambda theta, g, state, rate, t: state.setdefault("v", theta)}, "neural_step_state"),
        ({"solver": lambda theta, g, state, rate, t: None}, "neural_step_result"),
        ({"solver": lambda theta, g, state, rate, t: theta[:1]}, "neural_step_result"),
    ],
)
def test_a_part_that_cannot_work_is_refused(params, code):
    with pytest.raises(ml.MelonError) as caught:
        fitted(**params)
    assert caught.value.code == code


@pytest.mark.parametrize("rows", [1, FEWEST_ROWS, 2 * FEWEST_ROWS, 2 * FEWEST_ROWS + 7])
def test_rows_that_go_through_a_few_at_a_time_get_the_formula_s_answers(rows):
    model = ml.MLPRegressor((300,), activation="tanh", derived_inputs=["squares"], max_iter=1).fit(X, X[:, 0])
    new = np.random.default_rng(1).normal(size=(rows, 2))
    (W1, W2), (b1, b2) = model.coefs_, model.intercepts_
    expected = np.tanh(np.hstack([new, new**2]) @ W1 + b1) @ W2 + b2
    assert model.output_sums(new) == pytest.approx(expected.T)


@pytest.mark.parametrize("in_page", [False, True])
@pytest.mark.parametrize("name", ACTIVATIONS)
def test_many_rows_are_predicted_as_the_plain_functions_would(monkeypatch, name, in_page):
    model = ml.MLPClassifier((100, 100), activation=name, max_iter=1).fit(X, np.arange(12) % 3)
    if in_page:
        monkeypatch.setattr(products, "HAS_BLAS", False)
        monkeypatch.setitem(IN_BULK, RELU, _relu_by_bits)
        monkeypatch.setitem(IN_BULK, TANH, _tanh_by_exp)
    a = new = np.random.default_rng(1).normal(size=(200, 2)) * np.geomspace(1e-6, 1e4, 200)[:, None]
    for W, b in zip(model.coefs_, model.intercepts_, strict=True):
        a = ACTIVATIONS[name](z := a @ W + b)
    assert model.output_sums(new) == pytest.approx(z.T, rel=1e-10, abs=1e-13)
    assert model.predict(new).tolist() == model.predict_proba(new).argmax(axis=1).tolist()


def test_a_sum_that_is_zero_but_for_rounding_goes_to_the_first_class():
    model = ml.MLPClassifier((), max_iter=1).fit(X, Y)
    model.state_.theta[:] = 0.1, 0.2, -0.3
    assert model.predict([[1, 1], [1, 1.001]]).tolist() == [False, True]
