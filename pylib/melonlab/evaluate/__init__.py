"""Experiments, scores and comparisons."""
