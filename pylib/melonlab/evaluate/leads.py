"""Whether one model is really ahead of another, when both were scored on the same folds."""

import numpy as np


@np.errstate(over="ignore", invalid="ignore")
def leads_clearly(scores: list[float], others: list[float]) -> bool:
    """By over two standard errors. The fits share most of their rows, which widens the error."""
    gains, k = np.subtract(scores, others), len(scores)
    error = gains.std(ddof=1) * np.sqrt(1 / k + 1 / (k - 1))
    return bool(gains.mean() > max(2 * error, 1e-9))
