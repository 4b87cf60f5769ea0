"""A lab and its transport: requests that overtake, join or outlive each other."""

from playwright.sync_api import expect

# A second lab, whose replies pass through `rewrite`. It notes each request, and resolves at the first.
ADD_LAB = """(scene, rewrite = (text) => text) => new Promise((asked) => {
  const element = document.createElement("melon-lab");
  const { transport } = element.platform;
  element.requests = [];
  const exchange = async (request, attachment) => {
    element.requests.push(JSON.parse(request));
    asked(element);
    const { text, buffer } = await transport.exchange(request, attachment);
    return { text: rewrite(text), buffer };
  };
  const { state, generation } = transport;
  element.platform = { ...element.platform, transport: { state, generation, exchange, start() {} } };
  element.scene = scene;
  document.body.prepend(element);
})"""


def run(lab, body):
    return lab.element.evaluate(
        f"async (element) => {{ const {{ lab }} = element, addLab = {ADD_LAB}; {body} }}"
    )


def test_a_change_is_answered_however_soon_it_follows_another(lab):
    lab.show({"model": "id3", "data": "weather"})
    stranded = run(
        lab,
        """const stranded = [];
        for (let ticks = 0; ticks < 8; ticks++) {
          await new Promise((rested) => setTimeout(rested, 120)); // or it would be taken for a drag
          await lab.change({ step: 0 });
          for (let tick = 0; tick < ticks; tick++) await null;
          lab.change({ step: 1 });
          await lab.fit.idle();
          if (lab.fit.pending.value.length > 0) stranded.push(ticks);
        }
        return stranded;""",
    )
    assert stranded == []


def test_changes_that_go_as_one_each_hear_the_answer(lab):
    lab.show({"model": "cart"})
    heard = run(
        lab,
        """const heard = [];
        for (const max_depth of [1, 2])
          lab.change({ settings: { max_depth } }, "drag").then(() => heard.push(max_depth));
        await lab.fit.idle();
        return heard;""",
    )
    assert heard == [1, 2]


def test_a_moved_point_paints_nothing_until_its_fit_arrives(lab):
    lab.show({"model": "cart", "data": "moons"})
    painted = run(
        lab,
        """const frames = async (count) => { while (count--) await new Promise(requestAnimationFrame); };
        const move = (x1) => lab.edit({ row: 0, cells: { x1 } });
        await move(0.1).then(() => element.summary()).then(() => frames(3));
        const [{ transport }, painted] = [lab, []];
        const { exchange } = transport, { promise: released, resolve: release } = Promise.withResolvers();
        transport.exchange = (...request) => released.then(() => exchange.apply(transport, request));
        const contexts = ["plot", "tree"].map((name) =>
          element.shadowRoot.querySelector(`[data-figure=${name}]`).getContext("2d"));
        for (const context of contexts)
          context.clearRect = (...box) => {
            painted.push(context.canvas.dataset.figure);
            CanvasRenderingContext2D.prototype.clearRect.apply(context, box);
          };
        move(0.2);
        await frames(3);
        const meanwhile = [...painted];
        release();
        await lab.fit.idle().then(() => frames(3));
        delete transport.exchange;
        for (const context of contexts) delete context.clearRect;
        return { meanwhile, after: [...new Set(painted)].sort() };""",
    )
    assert painted == {"meanwhile": [], "after": ["plot", "tree"]}


def test_a_scene_that_is_overtaken_leaves_no_notes_behind(lab):
    run(lab, """element.scene = { notes: { enlarged: "data" } }; element.scene = { model: "id3" };""")
    assert "notes" not in lab.wait().scene()


def test_a_lab_that_is_closed_while_it_opens_trains_no_further(lab):
    calls = run(
        lab,
        """const other = await addLab({ model: "mlp", settings: { size: 2000 } });
        other.lab.close();
        await other.lab.fit.idle();
        other.remove();
        return other.requests.map(({ call }) => call);""",
    )
    assert calls[0] == "scene.open"
    assert "scene.advance" not in calls


def test_a_family_with_no_folder_in_the_page_has_the_shared_panes(lab):
    run(
        lab,
        """await addLab({ model: "id3" }, (text) => text.replace('"family":"tree"', '"family":"new"'));""",
    )
    expect(lab.element.locator(".worked .sheet")).to_be_visible()
    tabs = lab.element.get_by_role("tab").evaluate_all("tabs => tabs.map((tab) => tab.dataset.tab)")
    assert {"plot", "table", "worked", "scores"} <= set(tabs)
    assert "tree" not in tabs
    lab.element.evaluate("element => element.remove()")


def test_two_labs_that_store_the_same_work_at_once_leave_one_copy(lab):
    run(
        lab,
        """window.twins = [];
        for (const _ of [1, 2]) twins.push(await addLab({ model: "c45", data: "weather" }));
        for (const twin of twins) await twin.lab.change({ step: 1 });
        for (const twin of twins) await twin.summary();
        const news = new BroadcastChannel("melonlab");
        let count = 0;
        await new Promise((stored) => {
          news.onmessage = () => ++count === document.querySelectorAll("melon-lab").length && stored();
          document.dispatchEvent(new Event("visibilitychange"));
        });
        for (const twin of twins) twin.remove();""",
    )
    models = lab.page.evaluate(
        """async () => {
          const done = (request) => new Promise((got) => (request.onsuccess = () => got(request.result)));
          const base = await done(indexedDB.open("melonlab scenes"));
          const all = await done(base.transaction("scenes").objectStore("scenes").getAll());
          return all.map(({ work }) => work.model);
        }"""
    )
    assert models.count("c45") == 1
