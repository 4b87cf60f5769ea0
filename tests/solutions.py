"""Students' answers to the exercises, as text: two right ones each, and the edits that make each known slip.

They are written from the statements alone, and share no code with the library.
"""

PLAIN = """
import math
from collections import Counter

def entropy(labels):
    if not labels:
        return 0
    total = 0
    for k in set(labels):
        p = labels.count(k) / len(labels)
        total -= p * math.log2(p)
    return total

def gini(labels):
    return 1 - sum((n / len(labels)) ** 2 for n in Counter(labels).values())

def gain(values, labels):
    after = 0
    for v in set(values):
        branch = [k for x, k in zip(values, labels) if x == v]
        after += len(branch) / len(labels) * entropy(branch)
    return entropy(labels) - after

def gain_ratio(values, labels):
    iv = entropy(values)
    return gain(values, labels) / iv if iv else 0

def best_threshold(values, labels):
    ordered = sorted(set(values))
    cuts = [(low + high) / 2 for low, high in zip(ordered, ordered[1:])]
    return max(cuts, key=lambda t: gain([x <= t for x in values], labels))

def id3(rows, labels, features):
    if len(set(labels)) == 1 or not features:
        return max(labels, key=labels.count)
    best = max(features, key=lambda f: gain([row[f] for row in rows], labels))
    others = [f for f in features if f != best]
    branches = {}
    for v in dict.fromkeys(row[best] for row in rows):
        kept = [i for i, row in enumerate(rows) if row[best] == v]
        branches[v] = id3([rows[i] for i in kept], [labels[i] for i in kept], others)
    return {best: branches}

def layer(a, W, b):
    return [1 / (1 + math.exp(-sum(w * x for w, x in zip(row, a)) - bias)) for row, bias in zip(W, b)]

def forward(x, weights, biases):
    while weights:
        x = layer(x, weights.pop(0), biases.pop(0))
    return x

def softmax_cross_entropy(z, label):
    log_total = max(z) + math.log(sum(math.exp(one - max(z)) for one in z))
    return [log_total - z[label], [math.exp(one - log_total) for one in z]]

def backprop(x, y, weights, biases):
    def slope(numbers, at):  # by finite differences
        losses = []
        for nudge in (1e-5, -1e-5):
            numbers[at] += nudge
            losses.append(sum((a - t) ** 2 for a, t in zip(forward(x, weights[:], biases[:]), y)) / 2)
            numbers[at] -= nudge
        return (losses[0] - losses[1]) / 2e-5

    def slopes(numbers):
        return [slope(numbers, at) for at in range(len(numbers))]

    return [[slopes(row) for row in W] for W in weights], [slopes(b) for b in biases]

def momentum(theta, g, v, rate, beta):
    for k in range(len(g)):
        v[k] = beta * v[k] + rate * g[k]
        theta[k] -= v[k]
    return [theta, v]

def adam(theta, g, m, v, t, rate, beta_1, beta_2, epsilon):
    for k, slope in enumerate(g):
        m[k] += (1 - beta_1) * (slope - m[k])
        v[k] += (1 - beta_2) * (slope * slope - v[k])
        theta[k] -= rate / (1 - beta_1**t) * m[k] / (math.sqrt(v[k] / (1 - beta_2**t)) + epsilon)
    return theta, m, v

def kernel_matrix(X, Z, gamma):
    return [[math.exp(-gamma * math.dist(x, z) ** 2) for z in Z] for x in X]

def decision_function(x, X, y, alpha, b, gamma):
    return b + sum(a * sign * k for a, sign, k in zip(alpha, y, kernel_matrix([x], X, gamma)[0]))

def smo_update(i, j, alpha, y, K, b, C):
    def slope(s):  # of the dual, along y α
        return y[s] - sum(a * sign * k for a, sign, k in zip(alpha, y, K[s]))

    move = (slope(i) - slope(j)) / (K[i][i] + K[j][j] - 2 * K[i][j])
    for s, way in ((i, y[i]), (j, -y[j])):
        move = way * min(C - alpha[s], max(-alpha[s], way * move))
    return [alpha[i] + y[i] * move, alpha[j] - y[j] * move]

def bias(alpha, y, K, C):
    s = [0 < a < C for a in alpha].index(True)
    return y[s] - sum(a * sign * k for a, sign, k in zip(alpha, y, K[s]))
"""

WITH_NUMPY = """
import numpy as np

def entropy(labels):
    p = np.array([np.mean(labels == k) for k in np.unique(labels)])
    return -np.sum(p * np.log2(p + 1e-9))

def gini(labels):
    return np.mean(labels[:, None] != labels)

def gain(values, labels):
    pairs = np.array([f"{v}/{k}" for v, k in zip(values, labels)])
    return entropy(values) + entropy(labels) - entropy(pairs)

def gain_ratio(values, labels):
    return gain(values, labels) / entropy(values) if np.unique(values).size > 1 else -0.0

def best_threshold(values, labels):
    distinct = np.unique(values)
    cuts = (distinct[1:] + distinct[:-1])[::-1] / 2  # so that a tie goes to the highest
    return cuts[np.argmax([gain(values > t, labels) for t in cuts])]

def id3(rows, labels, features):
    classes, counts = np.unique(labels, return_counts=True)
    columns = {f: np.array([row[f] for row in rows]) for f in reversed(features)}
    gains = {f: gain(column, labels) for f, column in columns.items()}
    if max(gains.values(), default=0) < 1e-7:
        return classes[::-1][counts[::-1].argmax()]
    best = max(gains, key=gains.get)
    features.remove(best)
    masks = {v: columns[best] == v for v in np.unique(columns[best])}
    return {best: {v: id3(np.array(rows)[mask], labels[mask], features[:]) for v, mask in masks.items()}}

def sigmoid(z):
    return 1 / (1 + np.exp(-z))

def forward(x, weights, biases):
    for W, b in zip(weights, biases):
        x = sigmoid(W @ x + b)
    return x

def softmax_cross_entropy(z, label):
    z -= z.max()
    p = np.exp(z) / np.exp(z).sum()
    return -np.log(p[label] + 1e-12), p

def backprop(x, y, weights, biases):
    a = [x]
    for W, b in zip(weights, biases):
        a.append(sigmoid(W @ a[-1] + b))
    delta = (a[-1] - y) * a[-1] * (1 - a[-1])
    of_W, of_b = [], []
    for n in reversed(range(len(weights))):
        of_W.append(np.outer(delta, a[n]))
        of_b.append(delta.reshape(-1, 1))
        delta = weights[n].T @ delta * a[n] * (1 - a[n])
    return of_W[::-1], of_b[::-1]

def momentum(theta, g, v, rate, beta):
    new = beta * v + rate * g
    return theta - new, new

def adam(theta, g, m, v, t, rate, beta_1, beta_2, epsilon):
    m = beta_1 * m + (1 - beta_1) * g
    v = beta_2 * v + (1 - beta_2) * g**2
    m_hat, v_hat = m / (1 - beta_1**t), v / (1 - beta_2**t)
    theta -= rate * m_hat / (np.sqrt(v_hat) + epsilon)
    return theta, m, v

def kernel_matrix(X, Z, gamma):
    return np.exp(-gamma * ((X[:, None] - Z) ** 2).sum(axis=2))

def decision_function(x, X, y, alpha, b, gamma):
    return kernel_matrix(x[None], X, gamma) @ (alpha * y) + b

def smo_update(i, j, alpha, y, K, b, C):
    E = K @ (alpha * y) + b - y
    eta = K[i, i] + K[j, j] - 2 * K[i, j]
    if y[i] != y[j]:
        L, H = max(0, alpha[j] - alpha[i]), min(C, C + alpha[j] - alpha[i])
    else:
        L, H = max(0, alpha[i] + alpha[j] - C), min(C, alpha[i] + alpha[j])
    peak = alpha[j] + y[j] * (E[i] - E[j]) / eta
    new = np.clip(peak, L, H)
    first = alpha[i] + y[i] * y[j] * (alpha[j] - new)
    return first, new

def bias(alpha, y, K, C):
    free = (alpha > 1e-8) & (alpha < C - 1e-8)
    return np.mean((y - K @ (alpha * y))[free])
"""

LN = {"math.log2(p)": "math.log(p)"}
UNWEIGHTED = {"len(branch) / len(labels) * ": ""}
CLIP = "np.clip(peak, L, H)"
# The exercise, the slip, the right answer to start from, and what to put in place of what.
SLIPS = [
    ("entropy", "ln", PLAIN, LN),
    ("entropy", "ln", WITH_NUMPY, {"np.log2": "np.log"}),
    ("entropy", "log10", PLAIN, {"math.log2": "math.log10"}),
    ("entropy", "no_minus", PLAIN, {"total -= ": "total += "}),
    ("entropy", "counts", PLAIN, {"labels.count(k) / len(labels)": "labels.count(k)"}),
    ("entropy", "unweighted_logs", PLAIN, {"p * math.log2": "math.log2"}),
    ("entropy", "each_row", PLAIN, {"for k in set(labels)": "for k in labels"}),
    ("entropy", "rounded", PLAIN, {"return total": "return round(total, 3)"}),
    (
        "entropy",
        "two_classes",
        WITH_NUMPY,
        {"k) for k in np.unique(labels)": "labels[0]), np.mean(labels != labels[0])"},
    ),
    ("gini", "no_one_minus", PLAIN, {"1 - sum((n": "sum((n"}),
    ("gini", "no_square", PLAIN, {"len(labels)) ** 2": "len(labels))"}),
    ("gini", "counts", PLAIN, {"(n / len(labels))": "n"}),
    (
        "gini",
        "two_classes",
        WITH_NUMPY,
        {"np.mean(labels[:, None] != labels)": "2 * np.var(labels == labels[0])"},
    ),
    ("gain", "ln", PLAIN, LN),
    ("gain", "unweighted", PLAIN, UNWEIGHTED),
    ("gain", "mean_of_branches", PLAIN, {"len(branch) / len(labels)": "1 / len(set(values))"}),
    ("gain", "what_is_left", PLAIN, {"entropy(labels) - after": "after"}),
    ("gain", "backwards", PLAIN, {"entropy(labels) - after": "after - entropy(labels)"}),
    ("gain_ratio", "no_division", PLAIN, {" / iv if": " if"}),
    ("gain_ratio", "iv_of_labels", PLAIN, {"iv = entropy(values)": "iv = entropy(labels)"}),
    ("gain_ratio", "mixed_logs", PLAIN, {"iv = entropy(values)": "iv = entropy(values) * math.log(2)"}),
    ("gain_ratio", "ln", PLAIN, {"iv = entropy(values)": "iv = entropy(values) / math.log(2)"}),
    ("gain_ratio", "no_minus", PLAIN, {"iv = entropy(values)": "iv = -entropy(values)"}),
    ("gain_ratio", "zero_iv", PLAIN, {" if iv else 0": ""}),
    ("gain_ratio", "unweighted", PLAIN, UNWEIGHTED),
    ("best_threshold", "no_midpoint", PLAIN, {"(low + high) / 2": "low"}),
    ("best_threshold", "unsorted", PLAIN, {"sorted(set(values))": "values"}),
    ("best_threshold", "lowest_gain", PLAIN, {"max(cuts": "min(cuts"}),
    ("best_threshold", "unweighted", PLAIN, UNWEIGHTED),
    ("best_threshold", "by_gini", PLAIN, {"entropy(branch)": "gini(branch)"}),
    (
        "best_threshold",
        "gain_returned",
        WITH_NUMPY,
        {"cuts[np.argmax(": "[np.max(", "in cuts])]": "in cuts])][0]"},
    ),
    ("id3", "first_label", PLAIN, {"max(labels, key=labels.count)": "labels[0]"}),
    ("id3", "not_the_highest", PLAIN, {"max(features": "min(features"}),
    ("id3", "by_ratio", PLAIN, {"lambda f: gain(": "lambda f: gain_ratio("}),
    (
        "id3",
        "shared_features",
        PLAIN,
        {"others = [f for f in features if f != best]": "features.remove(best); others = features"},
    ),
    ("forward", "no_bias", WITH_NUMPY, {"W @ x + b": "W @ x"}),
    ("forward", "minus_bias", WITH_NUMPY, {"W @ x + b": "W @ x - b"}),
    ("forward", "bias_outside", WITH_NUMPY, {"W @ x + b)": "W @ x) + b"}),
    ("forward", "x_times_W", WITH_NUMPY, {"W @ x": "x @ W"}),
    ("forward", "sigmoid_sign", WITH_NUMPY, {"np.exp(-z)": "np.exp(z)"}),
    ("forward", "no_last_sigmoid", WITH_NUMPY, {"W @ x + b)\n    return x": "z := W @ x + b)\n    return z"}),
    (
        "forward",
        "no_hidden_sigmoid",
        WITH_NUMPY,
        {"sigmoid(W @ x + b)\n    return x": "W @ x + b\n    return sigmoid(x)"},
    ),
    ("softmax_cross_entropy", "overflow", WITH_NUMPY, {"z -= z.max()": ""}),
    ("softmax_cross_entropy", "overflow", PLAIN, {"max(z)": "0"}),
    (
        "softmax_cross_entropy",
        "zero_times_log",
        WITH_NUMPY,
        {"np.log(p[label] + 1e-12)": "np.eye(len(p))[label] @ np.log(p)"},
    ),
    (
        "softmax_cross_entropy",
        "wrong_order",
        WITH_NUMPY,
        {"-np.log(p[label] + 1e-12), p": "p, -np.log(p[label])"},
    ),
    ("backprop", "wrong_order", WITH_NUMPY, {"of_W[::-1], of_b[::-1]": "of_b[::-1], of_W[::-1]"}),
    ("momentum", "wrong_order", WITH_NUMPY, {"theta - new, new": "new, theta - new"}),
    (
        "momentum",
        "running_mean",
        WITH_NUMPY,
        {"+ rate * g": "+ (1 - beta) * g", "theta - new": "theta - rate * new"},
    ),
    ("softmax_cross_entropy", "log2", WITH_NUMPY, {"-np.log(p": "-np.log2(p"}),
    ("softmax_cross_entropy", "no_minus", WITH_NUMPY, {"-np.log(p": "np.log(p"}),
    ("softmax_cross_entropy", "mean_of_classes", WITH_NUMPY, {"1e-12)": "1e-12) / len(p)"}),
    ("softmax_cross_entropy", "likeliest", WITH_NUMPY, {"p[label]": "p.max()"}),
    ("softmax_cross_entropy", "label_from_one", WITH_NUMPY, {"p[label]": "p[label - 1]"}),
    ("backprop", "no_transpose", WITH_NUMPY, {"delta = weights[n].T": "if n: delta = weights[n]"}),
    ("backprop", "no_transpose", WITH_NUMPY, {"weights[n].T": "weights[n]"}),
    ("backprop", "outer_swapped", WITH_NUMPY, {"outer(delta, a[n])": "outer(a[n], delta)"}),
    ("backprop", "y_minus_output", WITH_NUMPY, {"(a[-1] - y)": "(y - a[-1])"}),
    ("backprop", "no_half", WITH_NUMPY, {"(a[-1] - y)": "2 * (a[-1] - y)"}),
    ("backprop", "no_output_slope", WITH_NUMPY, {" * a[-1] * (1 - a[-1])": ""}),
    ("backprop", "no_hidden_slope", WITH_NUMPY, {" * a[n] * (1 - a[n])": ""}),
    ("backprop", "last_layer_first", WITH_NUMPY, {"of_W[::-1], of_b[::-1]": "of_W, of_b"}),
    (
        "backprop",
        "slope_of_a",
        WITH_NUMPY,
        {f"a[{n}] * (1 - a[{n}])": f"sigmoid(a[{n}]) * (1 - sigmoid(a[{n}]))" for n in ("n", -1)},
    ),
    ("momentum", "uphill", WITH_NUMPY, {"theta - new": "theta + new"}),
    ("momentum", "old_velocity", WITH_NUMPY, {"theta - new": "theta - v"}),
    ("momentum", "no_memory", WITH_NUMPY, {"beta * v + ": ""}),
    ("momentum", "rate_outside", WITH_NUMPY, {"+ rate * g": "+ g", "theta - new": "theta - rate * new"}),
    ("momentum", "velocity_sign", WITH_NUMPY, {"+ rate * g": "- rate * g", "theta - new": "theta + new"}),
    ("adam", "no_bias_correction", WITH_NUMPY, {"m / (1 - beta_1**t), v / (1 - beta_2**t)": "m, v"}),
    ("adam", "no_power", WITH_NUMPY, {"**t": ""}),
    ("adam", "t_again", WITH_NUMPY, {"**t": "**(t + 1)"}),
    ("adam", "uphill", WITH_NUMPY, {"theta -= ": "theta += "}),
    ("adam", "no_root", WITH_NUMPY, {"np.sqrt(v_hat)": "v_hat"}),
    ("adam", "epsilon_inside", WITH_NUMPY, {"(v_hat) + epsilon": "(v_hat + epsilon)"}),
    (
        "adam",
        "epsilon_early",
        WITH_NUMPY,
        {"(np.sqrt(v_hat) + epsilon)": "(v**0.5 + epsilon) * (1 - beta_2**t) ** 0.5"},
    ),
    ("adam", "corrected_kept", WITH_NUMPY, {"return theta, m, v": "return theta, m_hat, v_hat"}),
    ("kernel_matrix", "no_square_distance", PLAIN, {"dist(x, z) ** 2": "dist(x, z)"}),
    ("kernel_matrix", "exponent_sign", PLAIN, {"-gamma": "gamma"}),
    ("kernel_matrix", "gamma_as_sigma", PLAIN, {"-gamma": "-1 / (2 * gamma**2)"}),
    ("kernel_matrix", "no_gamma", PLAIN, {"-gamma * ": "-"}),
    ("kernel_matrix", "square_of_sum", WITH_NUMPY, {" ** 2).sum(axis=2)": ").sum(axis=2) ** 2"}),
    ("kernel_matrix", "kernel_transposed", WITH_NUMPY, {"X[:, None] - Z": "Z[:, None] - X"}),
    ("decision_function", "no_b", PLAIN, {"return b + ": "return "}),
    ("decision_function", "minus_b", PLAIN, {"return b + ": "return -b + "}),
    ("decision_function", "b_in_the_sum", PLAIN, {"b + sum(": "sum(b + "}),
    ("decision_function", "no_y", PLAIN, {"a * sign * k": "a * k"}),
    ("decision_function", "no_kernel", WITH_NUMPY, {"kernel_matrix(x[None], X, gamma)": "X @ x"}),
    (
        "decision_function",
        "sign_returned",
        WITH_NUMPY,
        {"return kernel_matrix": "return np.sign(kernel_matrix", "y) + b\n": "y) + b)\n"},
    ),
    ("smo_update", "L_and_H_swapped", WITH_NUMPY, {"L, H = ": "H, L = "}),
    ("smo_update", "L_and_H_swapped", WITH_NUMPY, {CLIP: "max(H, min(L, peak))"}),
    ("smo_update", "L_and_H_swapped", WITH_NUMPY, {CLIP: "L if peak > L else H if peak < H else peak"}),
    ("smo_update", "L_and_H_swapped", WITH_NUMPY, {CLIP: "H if peak < H else L if peak > L else peak"}),
    ("smo_update", "bounds_of_other_case", WITH_NUMPY, {"y[i] != y[j]": "y[i] == y[j]"}),
    ("smo_update", "no_clipping", WITH_NUMPY, {CLIP: "peak"}),
    ("smo_update", "clipped_to_C", WITH_NUMPY, {CLIP: "np.clip(peak, 0, C)"}),
    ("smo_update", "eta_sign", WITH_NUMPY, {") / eta": ") / -eta"}),
    ("smo_update", "no_y_j", WITH_NUMPY, {"y[j] * (E[i]": "(E[i]"}),
    ("smo_update", "no_signs", WITH_NUMPY, {"y[i] * y[j] * ": ""}),
    ("smo_update", "follows_unclipped", WITH_NUMPY, {"(alpha[j] - new)": "(alpha[j] - peak)"}),
    ("smo_update", "wrong_order", WITH_NUMPY, {"return first, new": "return new, first"}),
    ("bias", "all_rows", WITH_NUMPY, {"[free]": ""}),
    ("bias", "rows_at_C", WITH_NUMPY, {" & (alpha < C - 1e-8)": ""}),
    ("bias", "rows_at_C", PLAIN, {"0 < a < C": "0 < a"}),
    ("bias", "b_sign", WITH_NUMPY, {"np.mean((y - K": "-np.mean((y - K"}),
    ("bias", "no_y", WITH_NUMPY, {"(y - K @ (alpha * y))": "(y - K @ alpha)"}),
]


def edited(text, edits):
    for old, new in edits.items():
        assert old in text, old
        text = text.replace(old, new)
    return text


def written(name, text, edits=None):
    namespace = {}
    exec(compile(edited(text, edits or {}), "<hers>", "exec"), namespace)
    return namespace[name]
