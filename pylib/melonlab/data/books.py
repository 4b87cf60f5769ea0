"""The textbooks' small tables, one column a line, in row order. Their credits are in the catalogues."""

from dataclasses import replace

import numpy as np

from .table import Column, Table

# Zhou Zhihua, 机器学习, tables 4.1 to 4.5
WATERMELON = {
    "色泽": "青绿 乌黑 乌黑 青绿 浅白 青绿 乌黑 乌黑 乌黑 青绿 浅白 浅白 青绿 浅白 乌黑 浅白 青绿",
    "根蒂": "蜷缩 蜷缩 蜷缩 蜷缩 蜷缩 稍蜷 稍蜷 稍蜷 稍蜷 硬挺 硬挺 蜷缩 稍蜷 稍蜷 稍蜷 蜷缩 蜷缩",
    "敲声": "浊响 沉闷 浊响 沉闷 浊响 浊响 浊响 浊响 沉闷 清脆 清脆 浊响 浊响 沉闷 浊响 浊响 沉闷",
    "纹理": "清晰 清晰 清晰 清晰 清晰 清晰 稍糊 清晰 稍糊 清晰 模糊 模糊 稍糊 稍糊 清晰 模糊 稍糊",
    "脐部": "凹陷 凹陷 凹陷 凹陷 凹陷 稍凹 稍凹 稍凹 稍凹 平坦 平坦 平坦 凹陷 凹陷 稍凹 平坦 稍凹",
    "触感": "硬滑 硬滑 硬滑 硬滑 硬滑 软粘 软粘 硬滑 硬滑 软粘 硬滑 软粘 硬滑 硬滑 软粘 硬滑 硬滑",
}
MEASURED = {
    "密度": ".697 .774 .634 .608 .556 .403 .481 .437 .666 .243 .245 .343 .639 .657 .360 .593 .719",
    "含糖率": ".460 .376 .264 .318 .215 .237 .149 .211 .091 .267 .057 .099 .161 .198 .370 .042 .103",
}
GOOD_MELON = {"好瓜": "是 是 是 是 是 是 是 是 否 否 否 否 否 否 否 否 否"}
UNKNOWN_IN_ROWS = {  # table 4.4
    "色泽": (1, 5, 13),
    "根蒂": (9, 17),
    "敲声": (3, 12),
    "纹理": (8, 10),
    "脐部": (6, 15),
    "触感": (2, 11),
}

# Li Hang, 统计学习方法
LOAN_APPLICATIONS = {
    "年龄": "青年 青年 青年 青年 青年 中年 中年 中年 中年 中年 老年 老年 老年 老年 老年",
    "有工作": "否 否 是 是 否 否 否 是 否 否 否 否 是 是 否",
    "有自己的房子": "否 否 否 是 否 否 否 是 是 是 是 是 否 否 否",
    "信贷情况": "一般 好 好 一般 一般 一般 好 好 非常好 非常好 非常好 好 好 非常好 一般",
    "类别": "否 否 是 是 否 否 否 是 是 是 是 是 是 是 否",
}
TEN_VALUES = {"x": "1 2 3 4 5 6 7 8 9 10", "y": "4.50 4.75 4.91 5.34 5.80 7.05 7.90 8.23 8.70 9.00"}
THREE_POINTS = {"x1": "3 4 1", "x2": "3 3 1", "y": "1 1 -1"}
FIVE_POINTS = {"x1": "1 2 3 2 3", "x2": "2 3 3 1 2", "y": "1 1 1 -1 -1"}

# Tan, Steinbach and Kumar, Introduction to Data Mining; income in thousands
LOAN_DEFAULTS = {
    "Home Owner": "Yes No No Yes No No Yes No No No",
    "Marital Status": "Single Married Single Married Divorced Married Divorced Single Married Single",
    "Annual Income": "125 100 70 120 95 60 220 85 75 90",
    "Defaulted Borrower": "No No No No Yes No No Yes No Yes",
}

# Quinlan, Induction of Decision Trees
WEATHER = {
    "outlook": "sunny sunny overcast rainy rainy rainy overcast "
    "sunny sunny rainy sunny overcast overcast rainy",
    "temperature": "hot hot hot mild cool cool cool mild cool mild mild mild hot mild",
    "humidity": "high high high high normal normal normal high normal normal normal high normal high",
    "windy": "FALSE TRUE FALSE FALSE FALSE TRUE TRUE FALSE FALSE FALSE TRUE TRUE FALSE TRUE",
    "play": "no no yes yes yes no yes no yes yes yes yes yes no",
}

# Matt Mazur, A Step by Step Backpropagation Example
ONE_ROW = {"i1": "0.05", "i2": "0.10", "o1": "0.01", "o2": "0.99"}

XOR_GATE = {"x1": "0 0 1 1", "x2": "0 1 0 1", "y": "0 1 1 0"}


def printed(lines: dict[str, str], target: str | None = None) -> Table:
    columns = tuple(_column(name, line.split()) for name, line in lines.items())
    return Table(columns, target or columns[-1].name)


def watermelon(features: dict[str, str], unknown: dict[str, tuple[int, ...]] | None = None) -> Table:
    table = printed(features | GOOD_MELON)
    numbers = np.arange(1, len(table) + 1)
    columns = [Column.nominal("编号", map(str, numbers))]
    for column in table.columns:
        gaps = np.isin(numbers, (unknown or {}).get(column.name, ()))
        columns.append(replace(column, values=np.where(gaps, np.nan, column.values)))
    return replace(table, columns=tuple(columns), ignored=("编号",))


def _column(name: str, cells: list[str]) -> Column:
    return (
        Column(name, np.array(cells, dtype=float)) if cells[0][-1].isdigit() else Column.nominal(name, cells)
    )
