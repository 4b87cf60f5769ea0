"""Decision trees. Start with criteria.py, then search.py, growth.py and pruning.py."""

from .base import TreeEstimator
from .estimators import C45Classifier, CARTClassifier, CARTRegressor, ID3Classifier

__all__ = ["C45Classifier", "CARTClassifier", "CARTRegressor", "ID3Classifier", "TreeEstimator"]
