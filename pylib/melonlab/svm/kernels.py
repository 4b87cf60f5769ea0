"""The books' kernels. K(x, z) = φ(x)·φ(z) is an inner product in a space that is never visited.

Each function takes rows x in A and rows z in B, and gives the matrix of K(x, z).
"""

import numpy as np

from ..arrays import Floats
from .kernel import Kernel


class Linear(Kernel, name="linear"):
    tex = r"{{x}}\cdot{{z}}"
    uses = ()
    mercer = linear = finite = True

    def function(self, A: Floats, B: Floats) -> Floats:
        return A @ B.T


class Polynomial(Kernel, name="poly"):
    tex = r"({{gamma}}\,{{x}}\cdot{{z}} + {{coef0}})^{{{degree}}}"
    uses = ("gamma", "degree", "coef0")
    finite = True

    def function(self, A: Floats, B: Floats) -> Floats:
        return (self.gamma * A @ B.T + self.coef0) ** self.degree

    @property
    def mercer(self) -> bool:
        return self.coef0 >= 0 or self.degree == 1  # a constant drops out of the dual

    @property
    def quadratic(self) -> bool:
        return self.degree == 2


class RBF(Kernel, name="rbf"):
    tex = r"\exp(- {{gamma}}\,\lVert{{x}}-{{z}}\rVert^2)"
    uses = ("gamma",)
    mercer = True

    def function(self, A: Floats, B: Floats) -> Floats:
        return np.exp(-self.gamma * squared_distances(A, B))


class Sigmoid(Kernel, name="sigmoid"):
    tex = r"\tanh({{gamma}}\,{{x}}\cdot{{z}} + {{coef0}})"
    uses = ("gamma", "coef0")

    def function(self, A: Floats, B: Floats) -> Floats:
        return np.tanh(self.gamma * A @ B.T + self.coef0)


def squared_distances(A: Floats, B: Floats) -> Floats:
    """‖x − z‖², a feature at a time."""
    total = np.zeros((len(A), len(B)))
    for a, b in zip(A.T, B.T, strict=True):
        total += (a[:, None] - b) ** 2
    return total
