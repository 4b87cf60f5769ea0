// The browser's peers. Each makes a model that can `fit` and `predict`, for a case of the grid.

import { DecisionTreeClassifier, DecisionTreeRegression } from "ml-cart";

function tree({ X, y, classes, max_depth }) {
  const Tree = classes ? DecisionTreeClassifier : DecisionTreeRegression;
  const model = new Tree({ minNumSamples: 1, gainThreshold: 0, maxDepth: max_depth ?? Infinity });
  return { fit: () => model.train(X, y), predict: (rows) => model.predict(rows) };
}

async function svm({ X, y, classes, kernel, C }) {
  const SVM = await globalThis.libsvm;
  const model = new SVM({
    type: SVM.SVM_TYPES[classes ? "C_SVC" : "EPSILON_SVR"],
    kernel: SVM.KERNEL_TYPES[{ rbf: "RBF", linear: "LINEAR", poly: "POLYNOMIAL" }[kernel]],
    cost: C,
    gamma: 1 / X[0].length,
    tolerance: 1e-3,
    cacheSize: 200,
    quiet: true,
  });
  return { fit: () => model.train(X, y), predict: (rows) => model.predict(rows), free: () => model.free() };
}

async function network({ X, y, classes, hidden, activation, solver, batch, epochs, rate, backend }) {
  const { tf } = globalThis;
  await tf.setBackend(backend);
  tf.engine().startScope();
  const [units, output, loss] = {
    0: [1, "linear", "meanSquaredError"],
    2: [1, "sigmoid", "binaryCrossentropy"],
  }[classes] ?? [classes, "softmax", "categoricalCrossentropy"];
  const layers = hidden.map((units, index) =>
    tf.layers.dense({
      units,
      activation: activation === "logistic" ? "sigmoid" : activation,
      inputShape: index ? undefined : [X[0].length],
    }),
  );
  const model = tf.sequential({ layers: [...layers, tf.layers.dense({ units, activation: output })] });
  model.compile({ optimizer: solver === "adam" ? tf.train.adam(rate) : tf.train.momentum(rate, 0.9), loss });
  const targets = classes > 2 ? tf.oneHot(y, classes).toFloat() : tf.tensor2d(y, [y.length, 1]);
  const answer = (out) => (classes > 2 ? out.argMax(1) : classes ? out.round() : out);
  return {
    fit: () => model.fit(tf.tensor2d(X), targets, { batchSize: batch, epochs, yieldEvery: "never" }),
    predict: (rows) => [...answer(model.predict(tf.tensor2d(rows), { batchSize: 1024 })).dataSync()],
    free: () => tf.engine().endScope(),
  };
}

async function timed(job) {
  const started = performance.now();
  const result = await job();
  return [Math.max(performance.now() - started, 0.1) / 1000, result]; // the clock's resolution
}

async function measure(task) {
  const model = await { tree, svm, network }[task.family](task);
  const [fitting] = await timed(model.fit);
  const [predicting, predicted] = await timed(() => model.predict(task.fresh));
  model.free?.();
  return [fitting, predicting, JSON.stringify(predicted)];
}

globalThis.peers = { measure };
