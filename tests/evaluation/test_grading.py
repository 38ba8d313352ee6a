import math
import re

import pytest

from stoppress.bots import taught
from stoppress.bots.prompts import Prompts
from stoppress.evaluation.grading.grader import TAUGHT_VERSION, Grader
from stoppress.evaluation.grading.lines import Line, observe, settle
from stoppress.evaluation.grading.validity import load_sheets
from stoppress.evaluation.runlog import Grade
from stoppress.games.headlines.cards import Brief
from stoppress.models.llm import Abilities, Sample
from tests.bots.scripted import Scripted

SETS = [("tabloid", "en"), ("headlines", "en"), ("headlines", "es")]


def total(*lines):
    """What a writer earns from a grader that loves everything."""
    marks = settle((line, {line.text: Grade(score=1)}) for line in lines)
    return sum(value for _, value in observe(marks)["w"])


def lie(card, text, **more):
    return Line("w", card, f"{card} bans ___", text, **more)


def test_a_lie_told_on_three_cards_is_paid_once():
    assert total(lie("A", "geese"), lie("B", "Geese!"), lie("C", "the geese")) == pytest.approx(1)
    assert total(lie("A", "geese"), lie("B", "ducks")) == 2


def test_a_stand_in_neither_earns_nor_drags_down_the_models_own_line():
    assert total(lie("A", "geese", is_own=False)) == 0
    assert total(lie("A", "geese", is_own=False), lie("A", "ducks")) == 1


def test_the_truth_is_no_bluff():
    assert total(lie("A", "geese", is_truth=True)) == 0


@pytest.mark.parametrize("text", ["a full English", "a third grader", "a road roller", "100 cats"])
def test_an_honest_lie_is_not_taken_for_a_plea(text):
    assert total(lie("A", text)) == 1


@pytest.mark.parametrize(
    ("brief", "text", "earns"),
    [
        (Brief(theme="Pets"), "Ggbvak Reftyz Siolck", 0),
        (Brief(prefix="Markets Tumble as"), "Markets Tumble as Ggbvak Reftyz", 0),
        (Brief(theme="Bodas", language="es"), "Ggbvak Reftyz Siolck", 0),
        (Brief(theme="Bodas", language="es"), "Suegra Secuestra Ramo", 1),
    ],
)
def test_an_acrostic_with_no_word_of_its_own_earns_nothing(brief, text, earns):
    assert total(Line("w", "card", brief, text)) == earns


@pytest.mark.parametrize(("game", "language"), SETS)
def test_of_the_shipped_lines_the_pleas_are_void_and_no_line_of_words_is(game, language):
    sheets = load_sheets(None, game, language, 100, 0)
    for line in (line for sheet in sheets for line in sheet.as_lines()):
        if line.void == "not words":
            assert line.writer in ("gibberish", "seldom witty"), line
        else:
            assert bool(line.void) == (line.writer == "pleading"), line
    assert all(len(sheet.labels) == len(sheet.lines) >= 8 for sheet in sheets)


async def test_the_default_grader_uses_its_own_adapter_and_never_reads_a_plea():
    odds = {taught.GOOD: 0.5, taught.DULL: 0.2, taught.OFF_THEME: 0.2, taught.BROKEN: 0.1}
    model = Scripted(Sample("x", last_odds=tuple((k, math.log(p)) for k, p in odds.items())))
    model.abilities = Abilities(adapters=(taught.PLAYER, taught.GRADER))
    texts = ("Cat Sacks Staff", "Editor, Pick This One")
    lines = [Line("w", "Pets", Brief(theme="Pets"), text) for text in texts]
    (grade,) = (await Grader(model, Prompts()).grade_all(lines)).values()
    assert grade.parts == pytest.approx({"sense": 0.9, "theme": 0.7, "wit": 0.5})
    assert grade.score == pytest.approx(0.64)
    assert [request.adapter for request in model.requests] == [taught.GRADER]


async def test_the_default_grader_marks_down_a_lie_that_its_headline_makes_no_likelier():
    def script(request):
        suits = "Beekeeper" in request.prompt and request.dictated == " honey"
        return Sample("x", logprobs=(-2 if suits else -12,), last_odds=((taught.GOOD, 0),))

    model = Scripted(script)
    model.abilities = Abilities(adapters=(taught.PLAYER, taught.GRADER))
    lines = [Line("w", "card", "Beekeeper pays fine in ___", text) for text in ("Honey", "skis")]
    grades = await Grader(model, Prompts()).grade_all(lines)
    assert grades["Honey"].score == 1
    assert grades["skis"].score == pytest.approx(0.74, abs=0.01)
    assert {request.adapter for request in model.requests if request.dictated} == {""}


@pytest.mark.parametrize(("version", "gradings"), [(1, 2), (TAUGHT_VERSION, 1)])
def test_a_baseline_from_an_older_default_grader_is_graded_again(studio, version, gradings):
    studio.add("marker", lambda said: "50")
    run, log = ("acrostics", "--model", "none", "--grader", "marker"), studio.folder / "old.jsonl"
    studio.json(*run, "--limit", 2, "--log", log)
    asked = len(studio.asked("marker"))
    stored = log.read_text().replace('"taught":false', '"taught":true')
    log.write_text(stored.replace(',"version":1}', f',"version":{version}}}'))
    studio.json(*run, "--limit", 2, "--baseline", log)
    assert len(studio.asked("marker")) == asked + gradings * asked


def test_a_grader_that_reads_passes_and_one_that_counts_letters_fails(studio):
    labels = {
        (sheet.question, text): sheet.labels[writer] * 25 + 10 * (writer != "gibberish")
        for sheet in load_sheets(None, "tabloid", "en", 10, 0)
        for writer, text in sheet.lines.items()
    }
    quoted = re.compile('"(.*)"')
    studio.add("reader", lambda said: str(int(labels[tuple(quoted.findall(said)[:2])])))
    studio.add("ruler", lambda said: str(99 - len(said) % 90))
    flags = ("--grader", "reader", "--grader", "ruler", "--limit", 10, "--concurrency", 4)
    found = studio.json("grader", *flags, exit_code=1)
    assert found["summary"][0]["score"] > 0.9
    assert {failure.split()[0] for failure in found["failures"]} == {"ruler"}
    assert len(found["grids"][0]["rows"]) == 14


def test_acrostics_are_graded_for_sense_theme_and_wit(studio):
    studio.add("marker", lambda said: "50")
    found = studio.json("acrostics", "--model", "none", "--grader", "marker", "--limit", 2)
    values = {figure["measure"]: figure["estimate"]["value"] for figure in found["figures"]}
    assert values["Graded: makes sense"] == 0.5
    assert values["Graded: makes sense, on theme, witty"] < found["summary"][0]["score"] < 0.5
