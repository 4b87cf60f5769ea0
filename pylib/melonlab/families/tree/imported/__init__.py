"""scikit-learn's trees. Each node keeps its test, so growth can be followed and set beside the candidates."""

from .converting import convert
from .following import steps
from .run import FollowedRun as Run

__all__ = ["Run", "convert", "steps"]
