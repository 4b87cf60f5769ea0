"""The command line, as a user types it."""

import csv
import io
import json
import math
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import melonlab as ml
from melonlab.cli import COMMANDS, main, terminal
from melonlab.data.packing import pack_table
from melonlab.export.predictions import spreadsheet_csv
from melonlab.lab.session import Session
from melonlab.registry import MODELS
from melonlab.words import LANGUAGES


@pytest.fixture
def melonlab(tmp_path, monkeypatch, capsys):
    """Runs a command in a folder that holds penguins.csv, and gives (output, messages)."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(terminal, "PATIENCE", math.inf)  # or a slow moment adds a progress bar
    Path("penguins.csv").write_bytes(spreadsheet_csv(ml.load_dataset("penguins")).encode())

    def run(command, status=0):
        try:
            assert main(command.split()) == status
        except SystemExit as stop:
            assert stop.code == status
        return capsys.readouterr()

    return run


@pytest.mark.parametrize("model", MODELS)
def test_the_summary_is_the_pages(melonlab, model):
    draft = {"model": model, "settings": {"target": "species", "seed": 3}}
    expected = Session(ml.read_table("penguins.csv")).open(draft).finish().summary()
    assert (
        json.loads(melonlab(f"fit penguins.csv --target species --model {model} --seed 3 --json").out)
        == expected
    )
    assert expected["rows"] == 344 and expected["scores"]["test"] > 0.9


def test_a_scene_file_is_fitted_as_the_page_left_it(melonlab):
    draft = {"table": pack_table(ml.load_dataset("iris")), "model": "c45", "step": 0}
    session = Session().open(draft).finish()
    Path("iris.melonlab.json").write_text(json.dumps(session.scene))
    assert json.loads(melonlab("fit iris.melonlab.json --json").out) == session.summary()
    assert session.summary()["scores"]["train"] < 0.7


def test_options_reach_the_model_and_the_data(melonlab):
    report = melonlab("fit --max-depth 1 moons --size=40 --test_share 0.5").out
    assert "CARTClassifier(max_depth=1)" in report and report.count("(n = 20)") == 2
    assert "R²" in melonlab("fit penguins.csv --target year --task regression").out
    assert "准确率" in melonlab("--lang zh fit iris --model svm --C inf --kernel rbf").out


def test_reading_options_reach_the_reader(melonlab):
    Path("big5.txt").write_bytes("顏色!好\n綠!是\n黑!否\n".encode("big5"))
    summary = json.loads(melonlab("fit big5.txt --encoding big5 --delimiter ! --header true --json").out)
    assert (summary["features"], summary["scores"]["test"]) == (["顏色"], None)


@pytest.mark.parametrize("model", ["c45", "mlp", "svm"])
def test_a_saved_model_predicts_a_file_by_column_name(melonlab, model):
    melonlab(f"fit penguins.csv --target species --model {model} --save model.json")
    X, _ = ml.read_table("penguins.csv").xy("species")
    Path("new.csv").write_bytes(spreadsheet_csv(X.select(X.names[::-1])).encode())
    printed = melonlab("predict model.json new.csv").out
    melonlab("predict model.json new.csv -o out.csv")
    assert Path("out.csv").read_bytes() == printed.encode()
    rows = csv.DictReader(io.StringIO(printed))
    assert [row["predicted species"] for row in rows] == ml.load("model.json").predict(X).tolist()


def test_explain_trains_on_every_row_and_gives_the_books_numbers(melonlab):
    solution = melonlab("explain watermelon-2.0 --lang zh").out
    assert "0.998" in solution and "0.381" in solution and "纹理" in solution
    step = melonlab("explain watermelon-2.0 --lang zh --step 1").out
    assert step.startswith(re.findall("^## .*", solution, re.MULTILINE)[1]) and step.count("\n## ") == 0
    assert "344" in melonlab("explain penguins.csv --target species --max-depth 1").out
    assert "rows: 150" in melonlab("explain iris --model mlp --max-iter 1 --step 0").out
    assert melonlab("explain lihang-7.1 --format latex").out.endswith("\\end{document}\n")


@pytest.mark.parametrize(
    ("command", "status", "cause"),
    [
        ("fit nowhere.csv", 1, "nowhere.csv"),
        ("fit .", 1, "directory"),
        ("fit empty.csv", 1, "empty"),
        ("fit penguins.csv --target colour", 1, "no column “colour”"),
        ("fit penguins.csv --max-depth deep", 1, "max_depth"),
        ("fit penguins.csv --C 3", 1, "--model svm"),
        ("fit penguins.csv --model id3 --target body_mass_g", 1, "ID3"),
        ("fit iris --model svm --export rules", 1, "“rules”: id3, c45, cart"),
        ("fit iris --save no/such/folder.json", 1, "folder.json"),
        ("fit xor --model svm --kernel linear --C inf", 1, "separ"),
        ("fit iris --model forest", 2, "forest"),
        ("fit iris.json", 1, "model file"),
        ("fit penguins.csv --save ./penguins.csv", 1, "would be lost"),
        ("predict iris.json iris -o iris.json", 1, "would be lost"),
        ("fit", 2, "FILE"),
        ("explain weather --step 99", 1, "no step 99"),
        ("predict penguins.csv penguins.csv", 1, "not a MelonLab model"),
        ("predict iris.json penguins.csv", 1, "lacks: sepal length"),
        ("predict nowhere.json iris --lang zh", 1, "无法访问"),
    ],
)
def test_errors_take_one_line(melonlab, command, status, cause):
    Path("empty.csv").touch()
    ml.save(ml.CARTClassifier().fit(*ml.load_dataset("iris").xy()), "iris.json")
    output, messages = melonlab(command, status)
    assert output == "" and messages.count("\n") == 1 and cause in messages


@pytest.mark.parametrize("text", ['[{"a": 1}]', '{"columns": ["a"], "data": [[1]]}', '{"a": 1}\n{"a": 2}\n'])
def test_a_json_table_is_told_which_formats_work(melonlab, text):
    Path("table.json").write_text(text)
    assert "These formats work: CSV" in melonlab("fit table.json", 1).err


def test_the_target_is_called_a_guess_until_it_is_given(melonlab):
    assert "“species” is only a guess" in melonlab("fit penguins.csv").err
    assert "guess" not in melonlab("fit penguins.csv --target species").err


@pytest.mark.parametrize("lang", LANGUAGES)
def test_help_lists_the_commands_and_each_models_own_settings(melonlab, lang):
    assert all(name in melonlab(f"--lang {lang} --help").out for name in COMMANDS)
    for name in COMMANDS:
        assert "--lang" in melonlab(f"{name} --help --lang {lang}").out
    for model in MODELS:
        text = melonlab(f"fit --model {model} --help --lang {lang}").out
        assert ("--kernel {" in text, "--solver {" in text) == (model == "svm", model == "mlp")


def test_progress_stays_out_of_the_output(melonlab, monkeypatch):
    monkeypatch.setattr(terminal, "PATIENCE", 0)
    output, messages = melonlab("fit moons --size 5000 --max-depth 2 --json")
    assert json.loads(output)["rows"] == 5000
    assert "%" in messages


def test_as_a_program_it_writes_utf_8_whatever_the_locale():
    environment = os.environ | {"PYTHONPATH": str(Path(ml.__file__).parents[1]), "PYTHONIOENCODING": "ascii"}
    output = subprocess.check_output(
        [sys.executable, "-m", "melonlab", "fit", "watermelon-2.0", "--json"], env=environment
    )
    assert json.loads(output)["target"] == "好瓜"


def test_accuracy_stands_beside_the_baseline_and_predictions_come_with_their_cautions(melonlab):
    report = melonlab("fit penguins.csv --save model.json").out
    assert f"baseline    {38 / 86:.4f}  (answering “Adelie”" in report  # a quarter of 152 in 344
    Path("new.csv").write_text(Path("penguins.csv").read_text("utf-8").replace("Dream", "Atlantis"), "utf-8")
    assert "never saw, in: island" in melonlab("predict model.json new.csv").err


def test_a_counter_is_kept_on_request(tmp_path, capsys):
    path = tmp_path / "hours.csv"
    path.write_text("hours,b,y\n" + "".join(f"{i},u,{'pq'[i > 4]}\n" for i in range(1, 9)))
    assert main(["fit", str(path), "--ignored", "", "--test-share", "0", "--export", "rules"]) == 0
    assert "hours ≤ 4.5" in capsys.readouterr().out


def test_regression_and_homework_have_their_baselines_too(melonlab):
    assert "baseline    0.0000  (answering their mean" in melonlab("fit lihang-5.2").out
    assert f"baseline    {9 / 14:.4f}  (answering “yes” for every training row" in melonlab("fit weather").out
    assert "(answering the training mean for every test row" in melonlab("fit sine").out
