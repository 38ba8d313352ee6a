"""Adding a grader's grades to a run's log."""

from collections.abc import Callable

from stoppress.bots.lineup import Entrant
from stoppress.evaluation.grading.grader import TAUGHT_VERSION, Grader
from stoppress.evaluation.metering import Account, Tab
from stoppress.evaluation.runlog import EvalError, Grading, ItemT, OutcomeT, RunLog, Trial
from stoppress.evaluation.runner import Eval
from stoppress.evaluation.workers import work_through
from stoppress.models.llm import LanguageModel

_MOST_UNMARKED = 0.25
_FEWEST_TO_TELL = 12


def ungraded(evaluation: Eval[ItemT, OutcomeT], log: RunLog, grader: str) -> set[int]:
    """The numbers of the items that have a trial which this grader has not seen."""
    return {t.number for t in log.trials(evaluation.trial) if grader not in t.gradings}


def outdated(evaluation: Eval[ItemT, OutcomeT], log: RunLog, grader: str) -> set[int]:
    """Those that another release's default grader saw. Its grades are on another scale."""
    return {
        trial.number
        for trial in log.trials(evaluation.trial)
        if (seen := trial.gradings.get(grader)) and seen.taught and seen.version != TAUGHT_VERSION
    }


def graded_by(
    evaluation: Eval[ItemT, OutcomeT], log: RunLog, grader: str
) -> list[Trial[ItemT, OutcomeT]]:
    """The log's trials, with no other grader's grades."""
    return [
        trial.but(gradings={name: each for name, each in trial.gradings.items() if name == grader})
        for trial in log.trials(evaluation.trial)
    ]


async def grade_log(
    evaluation: Eval[ItemT, OutcomeT],
    log: RunLog,
    numbers: set[int],
    entrant: Entrant,
    model: LanguageModel,
    account: Account,
    *,
    concurrency: int = 1,
    on_item: Callable[[], None] = lambda: None,
) -> None:
    """Grades those items, as far as the account allows. Raises EvalError if the grader fails."""
    trials, name = log.trials(evaluation.trial), entrant.name
    asked = marked = 0

    def require_marks(fewest: int) -> None:
        if asked >= fewest and marked < asked * (1 - _MOST_UNMARKED):
            raise EvalError(
                f"The grader {name} gave no mark from 0 to 100 for {asked - marked} of {asked} "
                "lines. Choose another --grader."
            )

    async def grade(number: int) -> bool:
        nonlocal asked, marked
        tab = Tab(account)
        grader = Grader(tab.record(f"The grader {name}", model, entrant.entry), entrant.prompts)
        lines = {at: evaluation.lines(t) for at, t in enumerate(trials) if t.number == number}
        together = [line for own in lines.values() for line in own if not line.void]
        grades = await grader.grade_all(together)
        account.require_alive()
        if tab.capped:
            return False
        asked, marked = asked + len({line.text for line in together}), marked + len(grades)
        require_marks(_FEWEST_TO_TELL)
        for at, own in lines.items():
            grading = Grading(
                grader=name,
                model=model.name,
                taught=grader.is_taught,
                grades={line.text: grades[line.text] for line in own if line.text in grades},
                dollars=sum(call.dollars for call in tab.calls) / len(lines),
                version=TAUGHT_VERSION if grader.is_taught else 1,
            )
            trials[at] = trials[at].but(gradings=trials[at].gradings | {name: grading})
        on_item()
        return True

    try:
        await work_through(sorted(numbers), grade, concurrency if entrant.entry.is_hosted else 1)
        account.require_alive(at_the_end=True)
        require_marks(1)
    finally:
        # A grader that got nowhere must not hide the grades of the one before it.
        if marked or not asked:
            log.revise(trials, name if any(name in t.gradings for t in trials) else log.plan.grader)
