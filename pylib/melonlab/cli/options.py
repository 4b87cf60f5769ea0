"""Command-line options, made from the same tables of parameters as the page's controls."""

import argparse
import textwrap
from collections.abc import Container, Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NoReturn, Self

from ..data.builtin import DATASETS
from ..data.read import OPTIONS, checked
from ..data.reading.sheet import ReadOptions
from ..errors import MelonError
from ..evaluate import experiment
from ..params import Param
from ..registry import MODELS, estimator_class, family_of, model_param
from ..words import LANGUAGES, catalogue, say

# The scene has settings of its own for the target and the columns left out.
READING = [param for param in OPTIONS if param.name not in ("target", "ignored")]


@dataclass(frozen=True)
class Hints:
    """What must be known before parsing: the language of the help, and whose settings it is to list."""

    lang: str
    model: str
    dataset: str | None

    @classmethod
    def of(cls, words: list[str]) -> Self:
        values = dict(pairwise(part for word in words for part in word.split("=", 1)))
        dataset = next((word for word in words if word in DATASETS), None)
        lang, model = values.get("--lang", "en"), values.get("--model", "")
        if model not in MODELS:
            model = (dataset and DATASETS[dataset].model) or model_param().default
        return cls(lang if lang in LANGUAGES else "en", model, dataset)


class _Help(argparse.HelpFormatter):
    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return "\n".join(
            indent + textwrap.fill(line, width, break_on_hyphens=False) for line in text.split("\n")
        )


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, **options: Any) -> None:
        super().__init__(prog, formatter_class=_Help, allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        raise MelonError("usage", problem=message, command=self.prog)


class _Typed(argparse.Action):
    """Collects settings as text in ``arguments.typed``, for the scene to check."""

    def __call__(self, parser: Any, arguments: argparse.Namespace, text: Any, option: Any = None) -> None:
        arguments.typed = arguments.typed | {self.dest: text}


def add_language(parser: Parser, lang: str) -> None:
    parser.add_argument("--lang", choices=LANGUAGES, default=lang, help=say(lang, "cli.option.lang"))


def add_output(parser: Parser, lang: str) -> None:
    parser.add_argument("-o", "--output", metavar="FILE", help=say(lang, "cli.option.output"))


def add_reading(parser: Parser, lang: str, only: Container[str] = ()) -> None:
    group = parser.add_argument_group(say(lang, "cli.group.reading"))
    for param in (param for param in READING if not only or param.name in only):
        option = "--file-format" if param.name == "format" else f"--{param.name}"
        text = say(lang, f"cli.read.{param.name}")
        group.add_argument(option, dest=f"read_{param.name}", metavar=_shape(param), help=text)


def reading_options(arguments: argparse.Namespace) -> ReadOptions:
    typed = ((param, getattr(arguments, f"read_{param.name}", None)) for param in READING)
    return checked({param.name: param.parse(text) for param, text in typed if text is not None})


def add_scene(parser: Parser, hints: Hints, view: Iterable[Param] = ()) -> None:
    """The data, the model and every setting. The help lists only the settings that apply."""
    lang = hints.lang
    parser.usage = "%(prog)s FILE [--target COLUMN] [--model NAME] [options]"
    parser.epilog = say(lang, "cli.other_models", command=parser.prog, names=", ".join(DATASETS))
    parser.add_argument("file", metavar="FILE", help=say(lang, "cli.option.file"))
    parser.add_argument("--model", choices=MODELS, help=say(lang, "cli.option.model"))
    parser.set_defaults(typed={}, ignored=None)
    groups = {
        "view": view,
        "data": [*experiment.PARAMS, *(DATASETS[hints.dataset].params if hints.dataset else ())],
        "model": _model_params(hints.model),
    }
    listed = set()
    for title, params in groups.items():
        group = parser.add_argument_group(say(lang, f"cli.group.{title}", model=hints.model))
        for param in params:
            listed.add(param.name)
            _add_setting(group, param, _help(param, hints).replace("%", "%%"))
    add_reading(parser, lang)
    # The rest are accepted too, so that the scene can say which settings this model and this data do have.
    others = [*map(_model_params, MODELS), *(dataset.params for dataset in DATASETS.values())]
    for param in {p.name: p for params in others for p in params if p.name not in listed}.values():
        _add_setting(parser, param, argparse.SUPPRESS)


def _model_params(model: str) -> list[Param]:
    kinds = [estimator_class(model, "classification")]
    kinds += [estimator_class(model, "regression")] if MODELS[model].regressor else []
    params: dict[str, Param] = {}
    for kind in kinds:
        params |= {name: p for name, p in kind.declared().items() if name not in params}
    return [param for param in params.values() if param.place != "library"]


def models_with(setting: str) -> list[str]:
    return [model for model in MODELS if any(param.name == setting for param in _model_params(model))]


def _add_setting(group: Any, param: Param, text: str) -> None:
    spellings = dict.fromkeys([f"--{param.name.replace('_', '-')}", f"--{param.name}"])
    switch = {"nargs": "?", "const": "true"} if param.kind == "bool" else {}
    action = "append" if param.name == "ignored" else _Typed
    for place, option in enumerate(spellings):
        shown = argparse.SUPPRESS if place else text
        group.add_argument(
            option,
            action=action,
            dest=param.name,
            default=argparse.SUPPRESS,
            metavar=_shape(param),
            help=shown,
            **switch,
        )


def _shape(param: Param) -> str:
    if param.kind == "word":
        one = "{" + "|".join(param.words) + "}"
    elif param.kind == "text":
        one = {None: "TEXT", "classes": "CLASS"}.get(param.among, "COLUMN")
    else:
        one = {"int": "N", "float": "X", "bool": "{true|false}", "json": "JSON"}[param.kind]
        one = "|".join([one, *param.words])
    return f"{one},..." if param.many else one


def _help(param: Param, hints: Hints) -> str:
    words, family = catalogue(hints.lang), family_of(hints.model).name
    text = words.get(f"param.{family}.{param.name}.help") or words[f"param.{param.name}.help"]
    if param.name == "ignored":
        return say(hints.lang, "cli.option.ignored")
    if param.default in (None, []):
        return text
    return f"{text} {say(hints.lang, 'cli.default', value=param.spell(param.default))}"
