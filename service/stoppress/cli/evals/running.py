"""One run of an eval from the command line: play, grade, score, and hold it to its gates."""

import asyncio
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Generic

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from stoppress.cli.evals.shared import Options, ignore, only_one
from stoppress.evaluation import gates
from stoppress.evaluation.findings import Findings
from stoppress.evaluation.grading.logs import grade_log, graded_by, outdated, ungraded
from stoppress.evaluation.metering import Account
from stoppress.evaluation.report import verdicts
from stoppress.evaluation.runlog import (
    Contender,
    EvalError,
    ItemT,
    OutcomeT,
    RunLog,
    new_path,
    unfinished,
)
from stoppress.evaluation.runner import Eval, plan_for, run
from stoppress.evaluation.sheets import write_sheet
from stoppress.evaluation.summary import spending
from stoppress.models.roster import ModelEntry


class Run(Generic[ItemT, OutcomeT]):
    def __init__(self, evaluation: Eval[ItemT, OutcomeT], options: Options) -> None:
        """Finds what slips it can before anything is spent."""
        self._evaluation, self._options, self._bench = evaluation, options, options.bench
        self._calls_left = options.max_calls
        _require_own_files(options)
        self._baseline = self._read(options.baseline) if options.baseline else None
        self._is_graded = any(evaluation.grading_tokens)
        ignore("--grader", not self._is_graded and options.grader, "this eval grades nothing")
        usual = None if options.rescore else "local"
        name = (only_one("--grader", options.grader) or usual) if self._is_graded else None
        self._grader = self._bench.find(name) if name else None

    def reopen(self) -> RunLog:
        assert self._options.rescore
        log = self._read(self._options.rescore)
        self._estimate([], log.plan.items * len(log.plan.contenders))
        return log

    def play(self, items: Sequence[ItemT], contenders: Sequence[Contender]) -> RunLog:
        evaluation, options = self._evaluation, self._options
        plan = plan_for(evaluation.name, items, contenders, options.seed)
        total = plan.items * len(contenders)
        self._estimate([(c, plan.items) for each in contenders for c in (each, *each.seats)], total)
        log = RunLog.open(options.log or unfinished(plan) or new_path(plan.eval, "jsonl"), plan)
        typer.echo(f"{log.missing} of {total} trials to run; logging to {log.path}", err=True)
        before = self._calls_in(log)
        with _progress(plan.eval, total, total - log.missing) as advance:
            asyncio.run(
                run(
                    evaluation,
                    items,
                    log,
                    max_calls=options.max_calls,
                    open_model=self._bench.open,
                    on_trial=advance,
                    concurrency=options.concurrency or 1,
                    gives_up=True,
                )
            )
        self._calls_left -= self._calls_in(log) - before
        return log

    def score(self, log: RunLog) -> Findings:
        evaluation, options = self._evaluation, self._options
        if not log.trials(evaluation.trial):
            raise EvalError("No trial was finished. Raise --max-calls and run it again.")
        self._grade(log, keep=True)
        grader = self._grader.name if self._grader else log.plan.grader
        trials = graded_by(evaluation, log, grader)
        findings = evaluation.score(trials)
        labels = [contender.label for contender in log.plan.contenders]
        unfinished = list(self._unfinished(log, grader))
        findings = findings.but(
            spending=spending(trials) | findings.spending,
            notes=(*unfinished, *verdicts(findings, labels), *findings.notes),
            caveats=(*self._ungraded(log, grader, findings), *findings.caveats),
        )
        if options.csv:
            write_sheet(evaluation.rows(trials), options.csv)
        return self._gated(findings, grader, unfinished)

    def _read(self, path: Path) -> RunLog:
        log = RunLog.read(path)
        if log.plan.eval != self._evaluation.name:
            raise EvalError(f"{log.path} is a log of `stoppress eval {log.plan.eval}`.")
        return log

    def _calls_in(self, log: RunLog) -> int:
        return sum(len(trial.calls) for trial in log.trials(self._evaluation.trial))

    def _estimate(self, playing: Sequence[tuple[Contender, int]], to_grade: int) -> None:
        evaluation, grader = self._evaluation, self._grader
        work = [(each.label, each.entry, count, evaluation.tokens) for each, count in playing]
        if grader:
            work += [(f"grader {grader.name}", grader.entry, to_grade, evaluation.grading_tokens)]
        paid = [_cost(*each) for each in work if each[1].is_hosted]
        if paid or self._options.estimate:
            typer.echo(f"Estimated cost: {'; '.join(paid) or 'nothing'}.", err=True)
        if self._options.estimate:
            raise typer.Exit

    def _grade(self, log: RunLog, *, keep: bool) -> None:
        """Fills in what the grader has not seen. Asked again with --rescore, it starts afresh."""
        evaluation, grader = self._evaluation, self._grader
        if not (grader and grader.model):
            return
        numbers = ungraded(evaluation, log, grader.name) | outdated(evaluation, log, grader.name)
        if keep and self._options.rescore and not numbers:
            numbers = {trial.number for trial in log.trials(evaluation.trial)}
        # The cap guards a bill, and a local grader sends none.
        account = Account(self._calls_left if grader.entry.is_hosted else math.inf)

        async def grade(advance: Callable[[], None]) -> None:
            workers = self._options.concurrency or 1
            async with self._bench.open(grader.name) as model:
                assert model
                await grade_log(
                    evaluation,
                    log,
                    numbers,
                    grader,
                    model,
                    account,
                    concurrency=workers,
                    on_item=advance,
                )

        if not numbers:
            return
        try:
            with _progress("grading", len(numbers), 0) as advance:
                asyncio.run(grade(advance))
        except EvalError as error:
            again = f"--rescore {log.path} with another --grader, or with --grader none"
            raise EvalError(f"{error} Nothing is lost: use {again}.") from error
        finally:
            self._calls_left = int(min(self._calls_left, account.allowance))
            if keep and log.plan.grader == grader.name:
                log.save()

    def _unfinished(self, log: RunLog, grader: str) -> Iterator[str]:
        if log.missing:
            yield f"Unfinished: {log.missing} trials are left. The same command carries on."
        if grader not in ("", "none") and (left := ungraded(self._evaluation, log, grader)):
            carry_on = f"--rescore {log.path} --grader {grader}"
            yield f"Unfinished: {len(left)} items are not graded. {carry_on} carries on."

    def _ungraded(self, log: RunLog, grader: str, findings: Findings) -> Iterator[str]:
        if self._is_graded and not findings.observed:
            yield (
                f"There are no grades, and “{findings.headline}” does not measure quality. "
                f"Add them with --rescore {log.path} --grader local, or any other model."
            )

    def _gated(self, findings: Findings, grader: str, unfinished: Sequence[str]) -> Findings:
        least, baseline = self._options.fail_under, self._baseline
        if least is None and baseline is None:
            return findings
        failures = [*findings.failures, *unfinished]
        caveats = list(findings.caveats)
        if least is not None:
            failures += gates.under(findings, least)
        if baseline:
            self._grade(baseline, keep=False)
            if not (trials := graded_by(self._evaluation, baseline, grader)):
                raise EvalError(f"{baseline.path} has no trials to compare with.")
            # An eval of its own, so that this run's ballots and votes are left out of it.
            earlier = type(self._evaluation)().score(trials)
            earlier = earlier.but(spending=spending(trials) | earlier.spending)
            for sentence, is_worse in gates.against(findings, earlier):
                (failures if is_worse else caveats).append(sentence)
        return findings.but(failures=tuple(failures), caveats=tuple(caveats))


def _cost(name: str, entry: ModelEntry, items: int, tokens: tuple[int, int]) -> str:
    read, written = (items * each for each in tokens)
    if dollars := entry.dollars(read, written):
        return f"{name}, about ${dollars:.4f}"
    return f"{name}, about {read + written:,} tokens (--models can give its prices)"


def _require_own_files(options: Options) -> None:
    """No output may overwrite an input, or another output."""
    inputs = (options.data, options.models, options.rescore, options.baseline)
    taken = {path.resolve() for path in inputs if path}
    log = None if options.rescore else options.log
    for flag, path in (("--log", log), ("--report", options.report), ("--csv", options.csv)):
        if path and path.resolve() in taken:
            raise EvalError(f"{flag} {path} would overwrite another file of this run.")
        taken |= {path.resolve()} if path else set()


@contextmanager
def _progress(title: str, total: int, done: int) -> Iterator[Callable[[], None]]:
    console = Console(stderr=True)
    with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=console) as bar:
        task = bar.add_task(title, total=total, completed=done)

        def advance() -> None:
            nonlocal done
            done += 1
            bar.advance(task)
            if not console.is_terminal and (total - done) % max(1, total // 10) == 0:
                typer.echo(f"{title} {done}/{total}", err=True)

        yield advance
