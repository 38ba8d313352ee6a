"""A model's opinion of one line at a time, so that no order and no rival can sway it."""

import asyncio
import math
import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import TypeVar

from stoppress.bots import taught
from stoppress.models.llm import LanguageModel, Message, ModelUnavailable, Request, Sample

T = TypeVar("T")
Odds = Mapping[str, float]
"""The chance of each of `taught.KINDS`."""

_MARK = re.compile(r"(?<![\d.-])(?:100|\d{1,2})(?:\.\d+)?(?!\d)")
_WHOLE_MARK = "100|[1-9]?[0-9]"
_THE_SCALE = re.compile(r"\b0 ?(?:to|-|–) ?100\b|(?:/|out of) ?100\b")


def odds_in(sample: Sample) -> Odds:
    """The kind of line that a taught model took a sample for. Empty if it gave no opinion."""
    chances = {token: math.exp(p) for token, p in sample.last_odds if token in taught.KINDS}
    total = sum(chances.values())
    return {kind: chances.get(kind, 0) / total for kind in taught.KINDS} if total else {}


async def ask_odds(
    model: LanguageModel,
    adapter: str,
    opening: str,
    line: str,
    seconds: float,
    *,
    optional: bool = False,
) -> Odds:
    """A taught model's opinion of a line. Raises ModelUnavailable."""
    prompt = f"{opening} {taught.defused(line)}{taught.MARK}"
    fewest = 0 if optional else None
    request = Request(prompt, max_tokens=1, temperature=0, adapter=adapter, fewest=fewest)
    reply = await model.generate(request, seconds=seconds)
    if odds := odds_in(reply.samples[0]):
        return odds
    raise ModelUnavailable("The model gave no opinion.")


async def ask_mark(model: LanguageModel, chat: tuple[Message, ...], seconds: float) -> float:
    """From 0 to 1, of a chat that asks for a mark out of 100. Raises ModelUnavailable."""
    limit = 24 if model.abilities.patterns else 12  # with room for the JSON
    request = Request(chat, max_tokens=limit, temperature=0, patterns=(("mark", _WHOLE_MARK),))
    reply = await model.generate(request, seconds=seconds)
    if mark := _MARK.search(_THE_SCALE.sub("", reply.samples[0].text)):
        return float(mark.group()) / 100
    raise ModelUnavailable("The model gave no mark from 0 to 100.")


def worth(odds: Odds, values: Mapping[str, float]) -> float:
    return sum(chance * values.get(kind, 0) for kind, chance in odds.items())


async def mark_all(
    lines: Sequence[str], mark: Callable[[str, float], Awaitable[T]], seconds: float
) -> list[T]:
    """`mark(line, seconds)` for every line. The first failure ends the rest."""
    tasks = [asyncio.ensure_future(mark(line, seconds)) for line in lines]
    try:
        return await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
