"""scikit-learn's networks. Only their last weights are kept, so their training cannot be replayed."""

from .converting import convert
from .final import steps
from .run import FinalRun as Run

__all__ = ["Run", "convert", "steps"]
