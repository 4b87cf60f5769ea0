"""Multilayer perceptrons, trained by backpropagation."""

from .estimators import MLPClassifier, MLPRegressor

__all__ = ["MLPClassifier", "MLPRegressor"]
