"""The SVMs' programming exercises: the kernel, f(x), one update of SMO, and b."""

from .....teach.exercises.exercise import Exercise, Function
from .....teach.exercises.pictures import Drawing
from . import book, boundaries, cases, slips, working

RBF = r"K(\mathbf{x}, \mathbf{z}) = \exp(-\gamma\,\lVert\mathbf{x} - \mathbf{z}\rVert^2)"


def _boundary(draw: Function) -> Drawing:
    return Drawing(draw, "boundary", boundaries.suits, "moons")


EXERCISES = (
    Exercise(
        book=book.kernel_matrix,
        formulas=(RBF,),
        returns=("K",),
        working=working.kernel_matrix,
        picked=cases.ROWS,
        drawn=cases.some_rows,
        from_data=cases.rows_of,
        slips=slips.KERNEL,
        drawing=_boundary(boundaries.with_kernel),
    ),
    Exercise(
        book=book.decision_function,
        formulas=(r"f(\mathbf{x}) = \sum_i \alpha_i y_i K(\mathbf{x}_i, \mathbf{x}) + b", RBF),
        returns=("f",),
        working=working.decision_function,
        picked=cases.MACHINES,
        drawn=cases.some_machine,
        from_data=cases.machines_of,
        slips=slips.DECISION,
        drawing=_boundary(boundaries.with_decision),
    ),
    Exercise(
        book=book.smo_update,
        formulas=(
            r"E_i = \sum_k \alpha_k y_k K_{ki} + b - y_i,\quad \eta = K_{ii} + K_{jj} - 2K_{ij}",
            r"y_i \ne y_j:\ L = \max(0,\ \alpha_j - \alpha_i),\ H = \min(C,\ C + \alpha_j - \alpha_i)",
            r"y_i = y_j:\ L = \max(0,\ \alpha_i + \alpha_j - C),\ H = \min(C,\ \alpha_i + \alpha_j)",
            r"\alpha_j^{\mathrm{new}} = \min\left(H,\ \max\left(L,\ "
            r"\alpha_j + \frac{y_j (E_i - E_j)}{\eta}\right)\right)",
            r"\alpha_i^{\mathrm{new}} = \alpha_i + y_i y_j (\alpha_j - \alpha_j^{\mathrm{new}})",
        ),
        returns=("alpha_i", "alpha_j"),
        working=working.smo_update,
        picked=cases.PAIRS,
        drawn=cases.some_pair,
        from_data=cases.pairs_of,
        slips=slips.UPDATE,
        drawing=_boundary(boundaries.with_update),
    ),
    Exercise(
        book=book.bias,
        formulas=(r"b = y_s - \sum_i \alpha_i y_i K_{is},\quad 0 < \alpha_s < C",),
        returns=("b",),
        working=working.bias,
        picked=cases.SOLUTIONS,
        drawn=cases.some_solution,
        from_data=cases.solutions_of,
        slips=slips.BIAS,
        drawing=_boundary(boundaries.with_bias),
    ),
)
