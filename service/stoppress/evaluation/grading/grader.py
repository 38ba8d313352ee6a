"""A model's grade for a line. It sees one at a time, with no writer's name and no answer."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

from stoppress.bots import taught
from stoppress.bots.marking import ask_mark, ask_odds, worth
from stoppress.bots.prompts import Prompts
from stoppress.evaluation.grading.lines import Line, Question
from stoppress.evaluation.grading.tailoring import chance_tailored
from stoppress.evaluation.runlog import Grade
from stoppress.games.headlines.cards import Brief
from stoppress.games.tabloid.cards import BLANK
from stoppress.language import initials
from stoppress.models.llm import LanguageModel, ModelUnavailable

PARTS = {"sense": 0.2, "theme": 0.3, "wit": 0.5}
"""Their weights in an acrostic's grade. Each counts only as far as those before it are met."""

TAUGHT_VERSION = 2
"""Raised when the default grader's adapter or method changes, since its scale then does."""

_LIE_VALUES = {
    taught.WITTY: 1.0,
    taught.GOOD: 1.0,
    taught.REAL: 1.0,
    taught.DULL: 0.4,
    taught.SENSELESS: 0.15,
}
_SECONDS = 90


class Grader:
    def __init__(self, model: LanguageModel, rubrics: Prompts) -> None:
        self._model, self._rubrics = model, rubrics
        self.is_taught = taught.is_taught(model, taught.GRADER)

    async def grade_all(self, lines: Iterable[Line]) -> dict[str, Grade]:
        """By text, for lines that answer one question: a local server reads its opening once."""
        asked = {line.text: line.question for line in lines if not line.void}
        grades = await asyncio.gather(*map(self._grade, asked.values(), asked))
        return {text: grade for text, grade in zip(asked, grades, strict=True) if grade}

    async def _grade(self, question: Question, text: str) -> Grade | None:
        with suppress(ModelUnavailable):
            if isinstance(question, str):
                return Grade(score=await self._lie(question, text))
            ask = self._parts_as_taught if self.is_taught else self._parts_by_rubric
            parts = dict(zip(PARTS, await ask(question, text), strict=True))
            return Grade(score=worth(parts, PARTS), parts=parts)
        return None

    async def _lie(self, headline: str, lie: str) -> float:
        if self.is_taught:
            opening = taught.lie_opening(self._rubrics, headline)
            odds = await ask_odds(self._model, taught.GRADER, opening, lie.lower(), _SECONDS)
            tailored = await chance_tailored(self._model, headline, lie.lower(), _SECONDS)
            # A lie that is more likely than not the card's own loses nothing.
            return worth(odds, _LIE_VALUES) * min(1, 2 * tailored)
        whole = headline.replace(BLANK, lie)
        return await self._ask("grader-lie", headline=headline, lie=lie, whole=whole)

    async def _parts_as_taught(self, brief: Brief, headline: str) -> tuple[float, float, float]:
        opening, own = taught.split_headline(self._rubrics, brief, headline)
        odds = await ask_odds(self._model, taught.GRADER, opening, own, _SECONDS)
        joke = odds[taught.WITTY] + odds[taught.GOOD]
        on_theme = joke + odds[taught.DULL] + odds[taught.REAL]
        sense = on_theme + odds[taught.OFF_THEME]
        return sense, on_theme if brief.theme else sense, joke

    async def _parts_by_rubric(self, brief: Brief, headline: str) -> tuple[float, float, float]:
        whole = initials.with_prefix(headline, brief)

        async def ask(quality: str) -> float:
            values = {"headline": whole, "theme": brief.theme, "quality": quality}
            return await self._ask("grader-acrostic", **values)

        sense = await ask("sense")
        on_theme = sense * await ask("theme") if brief.theme else sense
        return sense, on_theme, on_theme * await ask("wit")

    async def _ask(self, rubric: str, **values: str) -> float:
        return await ask_mark(self._model, self._rubrics.chat(rubric, **values), _SECONDS)
