"""scikit-learn's SVMs. They keep their α and b, but not the steps that led there."""

from .converting import convert
from .final import steps
from .run import FinalRun as Run

__all__ = ["Run", "convert", "steps"]
