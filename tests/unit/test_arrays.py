import numpy as np
import pytest

from melonlab.arrays import largest_first


@pytest.mark.parametrize("scale", [1e-30, 1, 1e30])
def test_rounding_never_decides_a_ranking(scale):
    values = scale * np.array([0.3, -np.inf, 0.1 + 0.2, 0.3000001, 0, 1e15, np.inf])
    assert largest_first(values).tolist() == [6, 5, 3, 0, 2, 4, 1]
    assert largest_first(np.zeros(2)).tolist() == [0, 1]
