"""The lab's first model on real tables, beside scikit-learn's default pipeline on the same splits."""

import subprocess
import sys
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from report import header, row
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.exceptions import ConvergenceWarning
from sklearn.impute import SimpleImputer
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC, SVR
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from threadpoolctl import threadpool_limits

from melonlab.data.builtin import load_dataset
from melonlab.data.frames import as_table
from melonlab.lab.session import Session

SEEDS = range(10)
PEERS = {
    "cart": {"classification": DecisionTreeClassifier, "regression": DecisionTreeRegressor},
    "mlp": {"classification": MLPClassifier, "regression": MLPRegressor},
    "svm": {"classification": SVC, "regression": SVR},
}
BUILT_IN = ("iris", "wine", "breast-cancer", "digits", "penguins", "diabetes")
STATSMODELS = "0.15.0"
OF_STATSMODELS = {
    "anes96": {"target": "vote", "task": "classification"},
    "modechoice": {"target": "choice", "task": "classification", "ignored": ["individual"]},
    "engel": {"target": "foodexp", "task": "regression"},
    "grunfeld": {"target": "invest", "task": "regression"},
    "fair": {"target": "affairs", "task": "regression", "sample": 3000},
    "randhie": {"target": "mdvis", "task": "regression", "sample": 3000},
}


def statsmodels_folder():
    """Only its tables are wanted, so it is installed apart, and never imported."""
    folder = Path(__file__).parents[2] / ".cache" / f"statsmodels-{STATSMODELS}"
    if not folder.exists():
        install = ["install", "--quiet", "--no-deps", "--only-binary=:all:", "--target", folder]
        subprocess.run([sys.executable, "-m", "pip", *install, f"statsmodels=={STATSMODELS}"], check=True)
    return folder / "statsmodels" / "datasets"


def tables():
    for name in BUILT_IN:
        yield name, load_dataset(name), {}
    for name, settings in OF_STATSMODELS.items():
        frame = pd.read_csv(statsmodels_folder() / name / f"{name}.csv", sep=r"[,;\t]", engine="python")
        yield name, as_table(frame.rename(columns=lambda column: column.strip("'\""))), settings


def peer_score(model, experiment, seed):
    """It learns from every row that is not a test row, which includes those that we keep for validation."""
    estimator = PEERS[model][experiment.task]()
    if "random_state" in estimator.get_params():
        estimator.set_params(random_state=seed)
    numbers = make_pipeline(SimpleImputer(), StandardScaler())
    texts = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    columns = make_column_transformer(
        (numbers, make_column_selector(dtype_include="number")), remainder=texts
    )
    X = pd.DataFrame({name: experiment.table[name].cells() for name in experiment.features})
    train, test = np.union1d(experiment.train, experiment.validation), experiment.test
    pipeline = make_pipeline(columns, estimator).fit(X.iloc[train], experiment.y(train))
    return pipeline.score(X.iloc[test], experiment.y(test))


def both_scores(model, table, settings, seed):
    session = Session(table).open({"model": model, "settings": settings | {"seed": seed}}).finish()
    return session.scores()["test"], peer_score(model, session.experiment, seed)


def cell(pairs):
    """The noise is twice the standard error of the differences, split by split."""
    ours, theirs = np.transpose(pairs)
    noise = 2 * np.std(ours - theirs, ddof=1) / np.sqrt(len(pairs))
    text = f"{ours.mean():.3f} / {theirs.mean():.3f} ± {noise:.3f}"
    return f"**{text}, worse**" if theirs.mean() - ours.mean() > noise else text


def main(models=tuple(PEERS)):
    header("Default scores", "table", *(f"{model}: ours / theirs ± noise" for model in models))
    with threadpool_limits(1), warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        for name, table, settings in tables():
            row(
                name,
                *(cell([both_scores(model, table, settings, seed) for seed in SEEDS]) for model in models),
            )
