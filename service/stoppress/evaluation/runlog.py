"""A run's log: JSON lines, first the plan and then one line for each finished trial."""

from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import Generic, Literal, Self, TypeVar

from pydantic import BaseModel, Field, JsonValue, ValidationError

from stoppress.bots.prompts import Prompts
from stoppress.games.base import Frozen
from stoppress.models.llm import Reply, Request
from stoppress.models.roster import ModelEntry
from stoppress.resources import data_dir

ItemT = TypeVar("ItemT", bound=BaseModel)
OutcomeT = TypeVar("OutcomeT", bound=BaseModel)


class EvalError(ValueError):
    """An eval cannot go on. The message says why, for whoever ran it."""


class Contender(Frozen):
    """A model with a folder of prompts."""

    label: str
    model: str
    prompts: str | None = None
    """The overriding folder, if any."""
    fingerprints: dict[str, str]
    entry: ModelEntry = ModelEntry(model="")
    """What `model` stood for, with its temperature, level and prices."""
    edits: bool = False
    """Whether the model picks the best headline, in place of the fitted editor."""
    seats: tuple["Contender", ...] = ()
    """Those who sit at one table, when that is what plays each item."""

    def read_prompts(self) -> Prompts:
        return Prompts(Path(self.prompts) if self.prompts else None)


class Plan(Frozen):
    """Everything that decides what a run measures. A log resumes only under the same plan."""

    version: Literal[1] = 1
    eval: str
    revision: str
    contenders: tuple[Contender, ...]
    seed: int
    items: int
    digest: str
    """Of the items themselves."""
    grader: str = ""
    """The last one to grade the log."""

    def changes_from(self, other: Self) -> list[str]:
        """The fields that differ, apart from two whose change should not cost a long run."""
        changed = (name for name, own in self if getattr(other, name) != own)
        return [name for name in changed if name not in ("revision", "grader")]


class Call(Frozen):
    """One request to a model, with its raw reply or the reason that there was none."""

    request: Request
    reply: Reply | None = None
    error: str = ""
    by: str = ""
    """The contender, player or editor that made it."""
    seconds: float = 0
    dollars: float = 0

    @property
    def tokens(self) -> int:
        return self.reply.tokens if self.reply else 0


class Grade(Frozen):
    score: float
    """From 0 to 1."""
    parts: dict[str, float] = Field(default_factory=dict)


class Grading(Frozen):
    """What one grader made of a trial's lines."""

    grader: str
    model: str
    """As the server names it."""
    taught: bool
    """Whether it was the default model's grading adapter, rather than a rubric."""
    grades: dict[str, Grade]
    """By the line's text. One that the grader gave no mark is missing."""
    dollars: float = 0
    version: int = 1
    """Of the default grader, if it was that."""


class Trial(Frozen, Generic[ItemT, OutcomeT]):
    """One contender's go at one item."""

    contender: str
    model: str = ""
    """As the server names it."""
    number: int
    item: ItemT
    outcome: OutcomeT
    seconds: float
    calls: tuple[Call, ...] = ()
    gradings: dict[str, Grading] = Field(default_factory=dict)
    """By grader."""

    @property
    def grading(self) -> Grading | None:
        return next(reversed(self.gradings.values()), None)

    @property
    def dollars(self) -> float:
        return sum(call.dollars for call in self.calls)

    @property
    def tokens(self) -> int:
        return sum(call.tokens for call in self.calls)


class _Position(BaseModel):
    contender: str
    number: int
    outcome: JsonValue


class RunLog:
    def __init__(self, path: Path, plan: Plan, lines: list[bytes]) -> None:
        self.path = path
        self.plan = plan
        self._lines = lines

    @classmethod
    def read(cls, path: Path) -> Self:
        """A last line without its newline was cut short by a crash, and does not count."""
        try:
            first, *lines, _ = path.read_bytes().split(b"\n")
            for line in lines:
                _Position.model_validate_json(line)
            return cls(path, Plan.model_validate_json(first), lines)
        except ValueError as error:
            raise EvalError(f"{path} is not a run log that this version can read.") from error

    @classmethod
    def open(cls, path: Path, plan: Plan) -> Self:
        """A new log, or the one at `path` to carry on with."""
        if not path.exists() or not path.stat().st_size:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(plan.model_dump_json().encode() + b"\n")
        log = cls.read(path)
        if changed := plan.changes_from(log.plan):
            raise EvalError(
                f"{path} is the log of another run ({', '.join(changed)} changed). "
                "Name a new file, or score that one with --rescore."
            )
        with path.open("r+b") as file:
            file.truncate(file.read().rindex(b"\n") + 1)
        return log

    @property
    def missing(self) -> int:
        """How many trials are still to run."""
        return self.plan.items * len(self.plan.contenders) - len(self._lines)

    def done(self, contender: str) -> set[int]:
        positions = map(_Position.model_validate_json, self._lines)
        return {position.number for position in positions if position.contender == contender}

    def add(self, trial: Trial[ItemT, OutcomeT]) -> None:
        line = trial.model_dump_json().encode()
        with self.path.open("ab") as file:
            file.write(line + b"\n")
        self._lines.append(line)

    def revise(self, trials: Iterable[Trial[ItemT, OutcomeT]], grader: str) -> None:
        """Takes the same trials with their grades. The file waits for `save`."""
        self.plan = self.plan.but(grader=grader)
        self._lines = [trial.model_dump_json().encode() for trial in trials]

    def save(self) -> None:
        """In one step, so that a crash leaves the log as it was."""
        path = self.path.resolve()
        draft = path.with_name(f"{path.name}.part")
        draft.write_bytes(b"\n".join((self.plan.model_dump_json().encode(), *self._lines, b"")))
        draft.replace(path)

    def trials(self, kind: type[Trial[ItemT, OutcomeT]]) -> list[Trial[ItemT, OutcomeT]]:
        """In the order of the plan's contenders, then of the items."""
        try:
            trials = [kind.model_validate_json(line) for line in self._lines]
        except ValidationError as error:
            raise EvalError(f"{self.path} holds trials that this version cannot read.") from error
        labels = [contender.label for contender in self.plan.contenders]
        return sorted(trials, key=lambda trial: (labels.index(trial.contender), trial.number))


def unfinished(plan: Plan) -> Path | None:
    """The latest log of this very plan that was cut short."""
    for path in sorted((data_dir() / "evals").glob(f"{plan.eval}-*.jsonl"), reverse=True):
        try:
            log = RunLog.read(path)
        except EvalError:
            continue
        if log.plan.but(grader="") == plan and log.missing:
            return path
    return None


def new_path(name: str, suffix: str) -> Path:
    return data_dir() / "evals" / f"{name}-{datetime.now():%Y%m%d-%H%M%S-%f}.{suffix}"
