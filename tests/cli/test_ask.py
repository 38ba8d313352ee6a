import json
import signal
import subprocess
import sys
import time

import pytest
from typer.testing import CliRunner

from stoppress.cli import app
from stoppress.decks.tabloid import shipped_deck


def ask(*questions):
    lines = [each if isinstance(each, str) else json.dumps(each) for each in questions]
    result = CliRunner().invoke(app, ["ask", "--model", "none"], input="\r\n".join(lines))
    return [json.loads(line) for line in result.stdout.splitlines()], result.exit_code


def test_check_reports_initials_theme_and_sense():
    check = {"task": "check", "headline": "Striker Scores Winning Goal", "theme": "Sports"}
    (right, wrong), code = ask(check | {"letters": "s-s-w-g"}, check | {"letters": "SSWB"})
    assert (right["initials_ok"], right["on_theme"], right["intelligible"]) == (True, True, True)
    assert (right["problems"], code) == ([], 0)
    assert not wrong["initials_ok"]
    assert "Goal" in wrong["problems"][0]


@pytest.mark.parametrize("card", [{"twister": True, "letters": "B"}, {"twister": "B"}])
def test_an_acrostic_without_a_model_is_legal_and_marked_fallback(card):
    [written], _ = ask({"task": "acrostic", "theme": "Pets", **card})
    [checked], _ = ask({"task": "check", "headline": written["text"], **card})
    assert (written["origin"], written["text"][0], checked["initials_ok"]) == (
        "fallback",
        "B",
        True,
    )


def test_asking_three_times_gives_three_different_bluffs():
    card = shipped_deck().headlines[0]
    bluffs, _ = ask(*[{"task": "bluff", "headline": card.text}] * 3)
    assert len({bluff["text"] for bluff in bluffs} & set(card.lies)) == 3
    assert {bluff["origin"] for bluff in bluffs} == {"stock"}


def test_the_judge_picks_the_same_headline_in_any_order():
    headlines = ["Xq Zzv Kjh Wrt", "Goalkeeper Marries Corner Flag", "Ball Of The Of"]
    question = {"task": "judge", "theme": "Sports", "headlines": headlines}
    verdicts, _ = ask(question, question | {"headlines": headlines[1:], "explain": False})
    assert [verdict["winner"] for verdict in verdicts] == [1, 0]
    assert [bool(verdict["reason"]) for verdict in verdicts] == [True, False]


def test_a_bad_line_gets_an_error_in_its_place_and_the_rest_are_answered():
    bad = ["{", {"task": "dance"}, {"task": "bluff", "headline": "No gap"}, {"task": "acrostic"}]
    answers, code = ask(*bad, "", {"task": "check", "headline": "Dog Bites Man"})
    assert [list(answer) == ["error"] for answer in answers] == [True, True, True, True, False]
    assert answers[1]["error"] == "task: give check, bluff, acrostic or judge"
    assert answers[2]["error"] == "headline: it needs exactly one ___"
    assert code == 1


def test_the_examples_in_the_help_are_answered():
    lines = CliRunner().invoke(app, ["ask", "--help"]).stdout.splitlines()
    answers, code = ask(*(line for line in lines if '"task"' in line))
    assert (len(answers), code) == (4, 0)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGINT to send.")
def test_one_ctrl_c_ends_the_wait_for_a_line():
    # A test run in the background would hand on its own deafness to the signal.
    listen = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    program = f"{listen}; from stoppress.cli import app; app()"
    command = [sys.executable, "-c", program, "ask", "--model", "none"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b"{\n")
        process.stdin.flush()
        assert b"error" in process.stdout.readline()
        time.sleep(0.2)
        process.send_signal(signal.SIGINT)
        assert process.wait(20) == 130
