"""How the page feels: training flat out, dragging, and the longest task on its own thread."""

import numpy as np
from report import header, row

from browser.driving import Lab

FRAME_MS = 1000 / 60
ACROSS = np.linspace(-1, 1, 60)
PLAYGROUND = {
    "size": 250,
    "test_share": 0,
    "validation_share": 0,
    "hidden_layer_sizes": [4, 2],
    "batch_size": 10,
}

PLAY = """async ({ lab }, seconds) => {
  const stepsPerEpoch = lab.player.stride.steps;
  const first = lab.frame.timeline.step;
  let [frames, shown, last] = [0, 0, first];
  lab.player.speed = Infinity;
  lab.player.play();
  for (const end = performance.now() + 1000 * seconds; performance.now() < end; frames++) {
    await new Promise(requestAnimationFrame);
    shown += lab.frame.timeline.step !== last;
    last = lab.frame.timeline.step;
  }
  lab.player.pause();
  return { epochs: (last - first) / stepsPerEpoch, frames, shown };
}"""

# From each change until the picture of its finished fit has been painted.
CHANGES = """async ({ lab }, [slider, values]) => {
  const waits = [];
  for (let move = 0; move < values.length; move++) {
    await new Promise(requestAnimationFrame);
    const [started, before] = [performance.now(), lab.frame];
    if (slider) lab.set(slider, values[move]);
    else lab.edit({ row: lab.data.roles.indexOf(1), cells: { x1: values[move], x2: 0.3 } });
    while (lab.frame === before || lab.fit.fitting.value) await new Promise(requestAnimationFrame);
    await new Promise((painted) => setTimeout(painted));
    waits.push(performance.now() - started);
  }
  return waits;
}"""

WATCH_TASKS = """() => {
  window.longest = 0;
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) longest = Math.max(longest, duration);
  }).observe({ type: "longtask" });
}"""


def longest_task(lab, name, action):
    lab.page.evaluate("longest = 0")
    action()
    lab.page.wait_for_timeout(300)
    longest = lab.page.evaluate("longest")
    row(f"longest task: {name}", f"{longest:.0f} ms" if longest else "none over 50 ms")


def scroll_table(lab):
    lab.page.locator("[data-tab=table]").click()
    lab.wait().page.locator(".data-pane .pane-body").hover()
    for _ in range(40):
        lab.page.mouse.wheel(0, 50_000)
        lab.paint()


def drag(lab, name, model, settings, slider=None, values=ACROSS):
    lab.show({"model": model, "data": "moons", "settings": {"size": 300} | settings})
    waits = np.array(lab.element.evaluate(CHANGES, [slider, values.tolist()])) / FRAME_MS
    middle, slow = np.quantile(waits, [0.5, 0.9])
    row(f"dragging on 300 points, {name}", f"{middle:.1f} frames; nine in ten within **{slow:.1f}**")


def main(browser, site):
    header("Responsiveness", "what", "measured")
    lab = Lab(browser, site.url).open()
    played = lab.show({"model": "mlp", "settings": PLAYGROUND}).element.evaluate(PLAY, 5)
    pace = f"**{played['epochs'] / 300:.1f}** epochs in 1/60 s; {played['shown'] / 5:.0f} pictures a second"
    row("flat out, 250 rows, batch 10, hidden 4-2", pace)
    for kernel in ("linear", "poly", "rbf"):
        for C in (1, 100, 10_000):
            drag(lab, f"{kernel} SVM, C = {C:,}: a point", "svm", {"kernel": kernel, "C": C})
        drag(
            lab,
            f"{kernel} SVM: C from 0.01 to 10,000",
            "svm",
            {"kernel": kernel},
            "C",
            np.logspace(-2, 4, 60),
        )
    drag(lab, "tree: a point", "cart", {})
    drag(lab, "tree: the depth", "cart", {}, "max_depth", 2 + np.arange(60) % 8)
    lab.page.evaluate(WATCH_TASKS)
    lab.show({"model": "mlp"})
    longest_task(lab, "training flat out", lambda: lab.element.evaluate(PLAY, 3))
    crowd = {"settings": {"size": 100_000, "max_depth": 6}}
    longest_task(lab, "fitting and drawing 100,000 points", lambda: lab.show(crowd))
    longest_task(lab, "scrolling their table", lambda: scroll_table(lab))
    lab.context.close()
