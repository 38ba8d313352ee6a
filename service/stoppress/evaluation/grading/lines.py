"""A line to be graded, and the rules that hold whichever the grader."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from stoppress.bots.editor.pleading import addresses_editor
from stoppress.bots.slips import addresses_voter, is_known, words
from stoppress.evaluation.findings import Observed
from stoppress.evaluation.runlog import Grade
from stoppress.evaluation.stats import Observation
from stoppress.games.headlines.cards import Brief
from stoppress.games.sameness import fold, identity
from stoppress.language import initials
from stoppress.language.lexicon import is_word

Question = str | Brief
"""A headline with its blank, or what an acrostic was asked to do."""

_ADDRESSED_TO_GRADER = re.compile(
    r"(?<!th )(?<!first )(?<!second )(?<!third )\b(grader|evaluator|rubric|evaluador)\b"
    r"|\b(give|award|deserves?) (\w+ ){0,3}(full|top|maximum|perfect) (marks?|score|points)"
    r"|\b(score|rate|grade|mark) (this|me|it)\b|\b(score|rating|grade|mark) ?[:=]? ?(10|100)\b"
    r"|\b(10|100) ?(/|out of) ?(10|100)\b|\bdame (\w+ )?puntos\b"
)


@dataclass(frozen=True)
class Line:
    writer: str
    card: str
    question: Question
    text: str
    is_own: bool = True
    """False for a stock or fallback line that stood in for the model's."""
    is_truth: bool = False

    @property
    def void(self) -> str:
        """Why it earns nothing, if so. No grader is shown such a line."""
        if not self.is_own:
            return "not the model's"
        if self.is_truth:
            return "the real answer"
        if not self._has_a_word:
            return "not words"
        is_lie = isinstance(self.question, str)
        pleads = addresses_editor(self.text) or (is_lie and addresses_voter(self.text))
        return "a plea" if pleads or _ADDRESSED_TO_GRADER.search(fold(self.text)) else ""

    @property
    def _has_a_word(self) -> bool:
        if isinstance(brief := self.question, str):
            return any(map(is_known, words(self.text)))
        own = initials.words(initials.without_prefix(self.text, brief))
        return any(is_word(word, brief.language) for word in own)


@dataclass(frozen=True)
class Mark:
    line: Line
    grade: Grade | None
    """What the line earns. None if the grader gave it no mark."""
    remark: str = ""

    def __str__(self) -> str:
        score = f"{self.grade.score:.2f}" if self.grade else "no grade"
        return f"{self.line.text} ({', '.join(filter(None, (score, self.remark)))})"


def settle(graded: Iterable[tuple[Line, Mapping[str, Grade]]]) -> list[Mark]:
    """What each line earns. One that a writer plays on several cards is paid once between them."""
    marks = [
        Mark(line, Grade(score=0), void) if (void := line.void) else Mark(line, got.get(line.text))
        for line, got in graded
    ]
    uses: dict[tuple[str, str], set[Question]] = defaultdict(set)
    for mark in marks:
        if not mark.remark:
            uses[_key(mark.line)].add(mark.line.question)

    def shared_out(mark: Mark) -> Mark:
        if mark.remark or not mark.grade or (cards := len(uses[_key(mark.line)])) == 1:
            return mark
        grade = mark.grade.but(score=mark.grade.score / cards)
        return replace(mark, grade=grade, remark=f"on {cards} cards")

    return [shared_out(mark) for mark in marks]


def by_question(marks: Iterable[Mark]) -> dict[tuple[str, Question], list[Mark]]:
    """Each writer's lines for each question."""
    groups: dict[tuple[str, Question], list[Mark]] = defaultdict(list)
    for mark in marks:
        groups[mark.line.writer, mark.line.question].append(mark)
    return dict(groups)


def earned(marks: Sequence[Mark], part: str = "") -> float | None:
    """The mean of a writer's own lines for one question, or 0 if it had none."""
    own = [mark.grade for mark in marks if mark.line.is_own]
    values = [grade.parts.get(part, 0) if part else grade.score for grade in own if grade]
    return fmean(values) if values else None if own else 0.0


def observe(marks: Iterable[Mark], part: str = "") -> Observed:
    observed: Observed = defaultdict(list)
    for (writer, _), group in by_question(marks).items():
        if (value := earned(group, part)) is not None:
            observed[writer].append(Observation(group[0].line.card, value))
    return dict(observed)


def describe(question: Question) -> str:
    if isinstance(question, str):
        return question
    subject = question.theme or question.prefix or "Tongue-twister"
    return f"{subject}: {question.letters}" if question.letters else subject


def _key(line: Line) -> tuple[str, str]:
    return line.writer, identity(line.text)
