import io
from contextlib import nullcontext, suppress

import pytest
from rich.console import Console

from stoppress.evaluation.findings import Findings, best_and_worst, compare
from stoppress.evaluation.report import Result, as_html, as_table, verdicts
from stoppress.evaluation.runlog import EvalError, RunLog, Trial
from stoppress.evaluation.runner import Eval, by_contender, make_plan, run, sample
from stoppress.evaluation.stats import Observation
from stoppress.games.base import Frozen
from stoppress.models.llm import ModelUnavailable, Request
from tests.bots.scripted import Scripted


class Word(Frozen):
    text: str


class Echo(Eval[Word, Word]):
    """The smallest eval: does the model repeat a word?"""

    name = "echo"
    trial = Trial[Word, Word]

    def player(self, prompts):
        async def play(item, turn):
            with suppress(ModelUnavailable):
                reply = await turn.model.generate(Request(item.text), seconds=turn.seconds)
                return Word(text=reply.samples[0].text)
            return Word(text="")

        return play

    def score(self, trials):
        right = {
            contender: [Observation(t.item.text, t.outcome == t.item) for t in own]
            for contender, own in by_contender(trials).items()
        }
        rows = [(t.outcome == t.item, t.outcome.text, t.contender) for t in trials]
        return Findings(figures=compare("Echoed", right, chance=0.5), examples=best_and_worst(rows))


WORDS = [Word(text=text) for text in ("one", "two", "three", "<script>$x^$\x1b[2J[bold]")]


@pytest.fixture
def models():
    return {"parrot": Scripted(lambda request: request.prompt), "mule": Scripted("no")}


async def run_echo(path, models, max_calls=100, words=WORDS):
    log = RunLog.open(path, make_plan("echo", words, models=list(models)))
    await run(Echo(), words, log, max_calls=max_calls, open_model=lambda m: nullcontext(models[m]))
    return log


async def test_a_log_is_scored_again_without_a_model(tmp_path, models):
    await run_echo(tmp_path / "log", models)
    log = RunLog.read(tmp_path / "log")
    trials = log.trials(Echo.trial)
    assert Echo().score(trials).figure("Echoed", "mule", versus="parrot").estimate.value == -1
    assert (trials[0].calls[0].reply.samples[0].text, trials[0].tokens) == ("one", 7)
    assert "bluff.jinja" in log.plan.contenders[0].fingerprints


async def test_a_comparison_ends_by_saying_what_differs(tmp_path, models):
    models["twin"] = models["parrot"]
    log = await run_echo(tmp_path / "log", models)
    assert verdicts(Echo().score(log.trials(Echo.trial)), list(models)) == [
        "mule against parrot: Echoed -100.0%.",
        "twin against parrot: no difference is beyond its interval, at this --limit.",
    ]


def test_a_comparison_matches_each_entrant_with_its_like():
    wins = {"a: hard": 0, "a: easy": 0, "a + b: hard": 1, "a + b: easy": 0}
    seen = {name: [Observation(card, won) for card in "xyz"] for name, won in wins.items()}
    pairs = [("a + b: hard", "a + b: easy"), ("a + b: hard", "a: hard"), ("a + b: easy", "a: easy")]
    findings = Findings(figures=compare("Won", seen, pairs=pairs))
    assert verdicts(findings, ["a", "a + b"]) == ["a + b against a: Won: hard +100.0%."]


async def test_the_cap_is_shared_and_a_resumed_run_repeats_nothing(tmp_path, models):
    capped = await run_echo(tmp_path / "log", models, max_calls=4)
    assert [len(model.requests) for model in models.values()] == [2, 2]
    assert capped.missing == 4
    with capped.path.open("a") as file:
        file.write('{"contender": "cut short by a cra')
    resumed = await run_echo(tmp_path / "log", models)
    assert [len(model.requests) for model in models.values()] == [4, 4]
    assert len(RunLog.read(resumed.path).trials(Echo.trial)) == 8


async def test_a_failed_call_is_kept_with_its_reason(tmp_path):
    log = await run_echo(tmp_path / "log", {"down": Scripted(ModelUnavailable("It is down."))})
    assert log.trials(Echo.trial)[0].calls[0].error == "It is down."


async def test_another_runs_log_is_left_alone(tmp_path, models):
    before = (await run_echo(tmp_path / "log", models)).path.read_bytes()
    with pytest.raises(EvalError, match="items, digest changed"):
        await run_echo(tmp_path / "log", models, words=WORDS[:2])
    assert (tmp_path / "log").read_bytes() == before


@pytest.mark.parametrize("content", [b"my notes", b"my\nnotes\n", b'{"version": 2}\n', b"\xff\n"])
async def test_a_file_that_is_no_log_is_left_alone(tmp_path, models, content):
    (tmp_path / "log").write_bytes(content)
    with pytest.raises(EvalError, match="not a run log"):
        await run_echo(tmp_path / "log", models)
    assert (tmp_path / "log").read_bytes() == content


def test_a_prompt_folder_is_compared_with_the_shipped_one(tmp_path):
    (tmp_path / "bluff.jinja").write_text("Lie: {{ headline }}")
    ours, theirs = make_plan("echo", WORDS, models=["none"], folders=[tmp_path]).contenders
    changed = {
        file for file, mark in ours.fingerprints.items() if theirs.fingerprints[file] != mark
    }
    assert changed == {"bluff.jinja"}


def test_a_larger_sample_starts_with_the_smaller():
    assert sample(range(100), 30, seed=1)[:10] == sample(range(100), 10, seed=1)


async def test_text_stays_text_in_the_report_and_the_table(tmp_path, models):
    models[WORDS[-1].text] = models.pop("mule")
    log = await run_echo(tmp_path / "log", models)
    result = Result(**dict(Echo().score(log.trials(Echo.trial))), eval="echo", plan=log.plan)
    page = as_html(result)
    assert "<svg" in page
    assert "&lt;script&gt;" in page
    assert not any(tag in page for tag in ("<script", "<link", "src=", 'href="http'))
    terminal = io.StringIO()
    Console(file=terminal, width=120).print(as_table(result))
    assert "<script>$x^$ [2J[bold]" in terminal.getvalue()
