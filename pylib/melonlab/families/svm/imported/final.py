"""An SVM that was trained elsewhere, worked out: each machine's solution, and then each row's f(x)."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ....arrays import Floats
from ....imported.given import origin_of, with_weights
from ....svm import SVC, SVR
from ....worked.document import Block, Document, without_pseudocode
from ....worked.writer import Writer
from ..worked import ModelSteps
from ..worked.facts import ExpansionFacts, SolutionFacts, SvmSteps, expansion_facts, solution_facts
from ..worked.parts import class_names
from ..worked.prediction import expansion_blocks, vote_blocks
from ..worked.solution import write_solution
from .converting import as_training


@dataclass(frozen=True)
class RowFacts:
    row: int
    decisions: Floats  # of every SVM
    expansions: list[ExpansionFacts]  # of those that the predicted class takes part in


def steps(model: SVC | SVR, X: Any, y: Any, sample_weight: Any = None) -> "FinalSteps":
    training = as_training(with_weights(model, sample_weight), X, y)
    matrix = training.solvers[0].dual.X
    return FinalSteps(model, ModelSteps(model, training, np.arange(len(matrix))).svms, matrix)


@dataclass(frozen=True)
class FinalSteps:
    model: SVC | SVR
    svms: list[SvmSteps]
    X: Floats

    def __len__(self) -> int:
        return len(self.svms) + len(self.X)

    def facts(self, index: int) -> SolutionFacts | RowFacts:
        if index < len(self.svms):
            return final_facts(self.svms[index])
        model, row, svms = self.model, index - len(self.svms), self.svms
        decisions = model.decisions(self.X[row : row + 1])
        if isinstance(model, SVC):
            winner = model.votes(decisions).argmax()
            svms = [svm for svm in svms if winner in model.svm_pairs[svm.index]]
        return RowFacts(row, decisions[0], [expansion_facts(svm, 0, self.X[row]) for svm in svms])

    def write(self, facts: SolutionFacts | RowFacts, writer: Writer) -> Document:
        if isinstance(facts, SolutionFacts):
            return write_final(facts, self.model, writer)
        blocks: list[Block] = []
        for expansion in facts.expansions:
            if len(self.svms) > 1:
                blocks.append(writer.heading("svm.against", **class_names(expansion.subject, writer)))
            blocks += expansion_blocks(expansion, None, writer)
        if isinstance(self.model, SVC):
            blocks += vote_blocks(self.model, facts.decisions, writer)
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
