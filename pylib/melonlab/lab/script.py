"""The experiment on screen as Python that does it again, with the public library."""

from collections.abc import Iterator
from importlib import import_module
from typing import Any

from ..data.dialects import stored_dialect
from ..data.packing import pack_table
from ..data.table import Column, Table
from ..errors import MelonError
from ..evaluate import parts
from ..export.source import WIDTH, Cell, Code, call, literal
from ..words import say
from .own import put_in, written
from .scenes import OWN_TABLE
from .session import Session

MOST_CELLS_SPELT_OUT = 2000
OUR_NAMES = ["table", "columns", "edits", "train", "validation", "test", "preparation", "estimator", "model"]
OUR_NAMES += ["scene", "lab", "scores", "use", "Session", "unpack_table"]


def cells(session: Session, lang: str, notebook: bool = False, replayed: bool = False) -> list[Cell]:
    scene, experiment = session.scene, session.experiment
    if (given := session.resolved.given) and (given.objects or given.run or given.weights is not None):
        raise MelonError("notebook_no_script")
    replayed = replayed or not _is_plain_fit(session)
    packed = scene["data"] == OWN_TABLE and not _can_spell_out(experiment.source)
    imports = ["import melonlab as ml"]
    if packed:
        imports.append("from melonlab.data.packing import unpack_table")
    if replayed:
        imports.append("from melonlab.lab.session import Session")
    elif not _is_ours(kind := type(session.run.estimator)):
        imports.append(f"from {kind.__module__} import {kind.__name__}")
    if replayed and session.resolved.own_parts:
        imports.append("from melonlab.lab.own import use")
    steps = [("imports", "\n".join(imports)), *_own_code(session), _data(session, packed)]
    if experiment.edits:
        steps.append(("edits", f"edits = {literal(experiment.edits)}"))
    steps += _replay(session) if replayed else _fit(session)
    if notebook and not replayed:
        steps.append(("explain", f"ml.explain(estimator, {_fit_arguments(session)})[0]"))
    if notebook:
        tested = ", X_test=test.X, y_test=test.y" if len(experiment.test) else ""
        shown = "scene, table" if replayed else f"model, {_fit_arguments(session, prepared=False)}{tested}"
        steps.append(("show", f"ml.show({shown})"))
    scores = ", ".join(f"{part} {score:.4f}" for part, score in session.scores().items() if score is not None)
    measure = say(lang, f"cli.report.{experiment.task}.score")
    return [Cell(say(lang, f"script.{key}", measure=measure, scores=scores), code) for key, code in steps]


def _own_code(session: Session) -> Iterator[tuple[str, str]]:
    """Each page had globals of its own. In a script they share ours, where one could replace another's."""
    taken: dict[str, object] = dict.fromkeys(OUR_NAMES) | {"ml": import_module("melonlab")}
    for part in session.resolved.own_parts:
        _, text, namespace, *_ = written(part)
        for name, value in (namespace or {}).items():
            if not name.startswith("__") and taken.setdefault(name, value) is not value:
                raise MelonError("own_name_clash", name=name)
        yield "own", text.strip("\n")


def _is_plain_fit(session: Session) -> bool:
    """Whether one call to ``fit`` gives the model on show."""
    scene = session.scene
    finished = scene["step"] is None and session.progress == 1
    return finished and session.run.chosen_arguments() is not None


def _is_ours(kind: type) -> bool:
    return kind.__module__.startswith("melonlab.")


def _can_spell_out(table: Table) -> bool:
    small = len(table) * len(table.columns) <= MOST_CELLS_SPELT_OUT
    return small and not any(column.declared for column in table.columns)


def _data(session: Session, packed: bool) -> tuple[str, str]:
    name, table = session.scene["data"], session.experiment.source
    if name != OWN_TABLE:
        return "dataset", f"table = {call('ml.load_dataset', name, **session.resolved.sheet.of('data'))}"
    if packed:
        word = pack_table(table)
        lines = "".join(f'    "{word[start : start + WIDTH]}"\n' for start in range(0, len(word), WIDTH))
        return "packed", f"table = unpack_table(\n{lines})"
    return (
        "table",
        f"columns = {literal(list(map(_column, table.columns)))}\ntable = ml.Table(tuple(columns))",
    )


def _column(column: Column) -> Code:
    cells = [None if cell != cell else cell for cell in column.cells().tolist()]
    kind = "ml.Column.numeric" if column.categories is None else "ml.Column.nominal"
    return call(kind, column.name, cells, *_dialect(column))


def _dialect(column: Column) -> list[Code]:
    """As a further argument, unless it is the usual one."""
    stated = {name: Code(repr(value)) for name, value in stored_dialect(column.dialect).items()}
    return [call("ml.Dialect", **stated)] if stated else []


def _fit(session: Session) -> Iterator[tuple[str, str]]:
    # The run's own estimator, since a run may settle a parameter, such as one that edits must not move.
    experiment, estimator = session.experiment, session.run.estimator
    yield "split", f"train, validation, test = {call('ml.split', Code('table'), **_split_settings(session))}"
    preparation = "None"
    if experiment.numeric:
        preparation = "preparation"
        made = call("ml.Preparation", fill=experiment.settings["fill"], scale=experiment.settings["scale"])
        yield "prepare", f"preparation = {made}.fit(train.X)"
    own = {
        part.setting: put_in(session.scene["settings"][part.setting], Code(part.name))
        for part in session.resolved.own_parts
    }
    changed = own | {
        name: value
        for name, param in estimator.declared().items()
        if name not in own and param.plain(value := getattr(estimator, name)) != param.plain(param.default)
    }
    target = experiment.targets if len(experiment.targets) > 1 else experiment.target
    for name, chosen in (session.run.chosen_arguments() or {}).items():
        yield name, f"chosen_{name} = {literal(chosen)}"
    dialect = _dialect(experiment.table[experiment.target])
    kind = type(estimator)
    lines = [
        f"estimator = {call(f'ml.{kind.__name__}' if _is_ours(kind) else kind.__name__, **changed)}",
        f"estimator.fit({_fit_arguments(session)})",
        f"model = {call('ml.PreparedModel', Code(preparation), Code('estimator'), target, *dialect)}",
    ]
    yield "fit", "\n".join(lines)
    used = [part for part in ("train", "validation", "test") if len(getattr(experiment, part))]
    scores = literal({part: Code(f"model.score({part}.X, {part}.y)") for part in used})
    yield "scores", f"scores = {scores}\nprint(scores)"


def _split_settings(session: Session) -> dict[str, Any]:
    experiment = session.experiment
    settings = {name: experiment.settings[name] for name in parts.SETTINGS}
    if not experiment.validating or settings["validation_rows"]:
        del settings["validation_share"]
    said = {name: value for name, value in settings.items() if value not in (None, [])}
    if experiment.source.ignored:
        said["ignored"] = settings["ignored"]
    return said | ({"edits": Code("edits")} if experiment.edits else {})


def _fit_arguments(session: Session, prepared: bool = True) -> str:
    inputs = "preparation.transform({}.X)" if prepared and session.experiment.numeric else "{}.X"
    arguments = f"{inputs.format('train')}, train.y"
    if "X_val" in session.experiment.fit_arguments:
        arguments += f", X_val={inputs.format('validation')}, y_val=validation.y"
    return arguments + "".join(f", {name}=chosen_{name}" for name in session.run.chosen_arguments() or {})


def _replay(session: Session) -> Iterator[tuple[str, str]]:
    scene = session.scene
    draft = {
        "model": scene["model"],
        "settings": session.resolved.sheet.of("prepare", "model"),
        **({"edits": Code("edits")} if scene["edits"] else {}),
        "interventions": scene["interventions"],
        "step": session.moment.step,
    }
    lines = [
        *(call("use", part.name, Code(part.name)) for part in session.resolved.own_parts),
        f"scene = {literal(draft)}",
        "lab = Session(table).open(scene).finish()",
        "model = ml.PreparedModel.of(lab.experiment, lab.model)",
    ]
    yield "replay", "\n".join(lines)
    yield "scores", "scores = lab.scores()\nprint(scores)"
