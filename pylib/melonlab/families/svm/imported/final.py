"""An SVM that was trained elsewhere, worked out: each machine's solution, and then each row's f(x)."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ....arrays import Floats
from ....imported.given import origin_of, with_weights
from ....svm import SVC, SVR
from ....worked.document import Document, without_pseudocode
from ....worked.writer import Writer
from ..worked import ModelSteps
from ..worked.facts import SolutionFacts, SvmSteps, solution_facts
from ..worked.prediction import Predicting, PredictionFacts, prediction_blocks, prediction_facts
from ..worked.solution import write_solution
from .converting import as_training


@dataclass(frozen=True)
class RowFacts(PredictionFacts):
    row: int


def steps(model: SVC | SVR, X: Any, y: Any, sample_weight: Any = None) -> "FinalSteps":
    training = as_training(with_weights(model, sample_weight), X, y)
    matrix = training.solvers[0].dual.X
    return FinalSteps(model, ModelSteps(model, training, np.arange(len(matrix))).svms, matrix)


@dataclass(frozen=True)
class FinalSteps(Predicting):
    model: SVC | SVR
    svms: list[SvmSteps]
    X: Floats

    def __len__(self) -> int:
        return len(self.svms) + len(self.X)

    def facts(self, index: int) -> SolutionFacts | RowFacts:
        if index < len(self.svms):
            return final_facts(self.svms[index])
        row = index - len(self.svms)
        facts = prediction_facts(self.model, self.svms, self.X[row : row + 1])
        return RowFacts(facts.decisions, facts.expansions, row)

    def write(self, facts: SolutionFacts | RowFacts, writer: Writer) -> Document:
        if isinstance(facts, SolutionFacts):
            return write_final(facts, self.model, writer)
        blocks = prediction_blocks(self.model, facts, writer)
        return Document(writer.rich("imported.row", row=facts.row + 1), blocks)


def final_facts(svm: SvmSteps) -> SolutionFacts:
    return replace(solution_facts(svm), steps=origin_of(svm.model).record["steps"][svm.index])


def write_final(facts: SolutionFacts, model: SVC | SVR, writer: Writer) -> Document:
    document = without_pseudocode(write_solution(facts, writer))
    ending = "imported.svm.converged" if facts.converged else "imported.svm.stopped"
    document.blocks[:1] = [
        writer.note("imported.svm.no_replay"),
        writer.paragraph(ending, steps=facts.steps, gap=facts.gap, tol=facts.subject.tol),
        *([] if origin_of(model).exact_rows else [writer.note("imported.svm.rough_rows")]),
    ]
    return document
