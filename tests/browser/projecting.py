"""Works a clicker, and measures what a lecture hall would see."""

PROJECTOR = {"width": 1280, "height": 720}

# Each canvas notes the labels that it was last painted with, and their sizes in pixels of the screen.
WATCH_LABELS = """() => {
  if (window.watchingLabels) return;
  window.watchingLabels = true;
  const context = CanvasRenderingContext2D.prototype;
  const { fillText, clearRect } = context;
  context.clearRect = function (...box) {
    this.canvas.painted = [];
    clearRect.call(this, ...box);
  };
  context.fillText = function (text, ...place) {
    const { a, b } = this.getTransform();
    const scale = (Math.hypot(a, b) * this.canvas.clientWidth) / this.canvas.width;
    this.canvas.painted?.push([text, scale * Number(/([\\d.]+)px/.exec(this.font)[1])]);
    fillText.call(this, text, ...place);
  };
}"""

FAULTS = """(stage) => [...stage.querySelectorAll(":not(.katex *, .unseen, .unseen *, svg *)")]
  .filter((element) => element.checkVisibility({ visibilityProperty: true }))
  .flatMap((element) => {
    const [style, box] = [getComputedStyle(element), element.getBoundingClientRect()];
    const isText = (node) => node.nodeType === Node.TEXT_NODE && node.data.trim();
    const writes = element.matches(".katex") || [...element.childNodes].some(isText);
    const label = element.painted?.find(([text, size]) => text.trim() && size < 17.95);
    // A table that is the picture has a figure's labels.
    const found = {
      small: writes && parseFloat(style.fontSize) < (element.closest(".projected .cells") ? 18 : 24),
      outside: writes && (box.right > innerWidth + 1 || box.bottom > innerHeight + 1),
      wide: style.overflowX !== "visible" && element.scrollWidth > element.clientWidth + 1,
      tall: style.overflowY === "auto" && element.scrollHeight > element.clientHeight + 1,
      [`label ${label}`]: label,
    };
    const name = `${element.dataset.figure ?? element.className} ${element.innerText?.slice(0, 40)}`;
    return Object.keys(found).filter((fault) => found[fault]).map((fault) => `${fault}: ${name}`);
  })"""


def present(lab):
    lab.page.evaluate(WATCH_LABELS)
    lab.page.get_by_role("button", name="Present", exact=True).click()
    return settled(lab)


def settled(lab):
    """What the working now says."""
    reading = lab.page.locator('.reveal[aria-busy="false"]:not([hidden])')
    reading.wait_for(state="attached")
    lab.paint()
    return reading.inner_text()


def click(lab, key="PageDown"):
    lab.page.keyboard.press(key)
    return settled(lab)


def faults(lab):
    """Whatever is too small, or would need scrolling."""
    return lab.page.locator(".lecture").evaluate(FAULTS)
