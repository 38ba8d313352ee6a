"""The bots' turn to vote, as people do: for what makes sense, with a hunch now and then.

Text on a slip can earn no more than a fair filling would. One that gives orders is set aside
before any model reads the ballot, and slips go to the model without numbers, in a new order.
"""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stoppress.bots import taught
from stoppress.bots.fit import faults, sense
from stoppress.bots.marking import Odds, ask_odds, mark_all, worth
from stoppress.bots.prompts import Prompts
from stoppress.bots.slips import addresses_voter, words
from stoppress.bots.turn import BotTurn, Player
from stoppress.games.base import Level
from stoppress.games.sameness import identity
from stoppress.models.llm import LanguageModel, ModelUnavailable, Request

_PATIENCE_SECONDS = 3.0
_SECONDS_TO_MARK = 6.0
_KIND_VALUES = {taught.WITTY: 1.0, taught.GOOD: 1.0, taught.REAL: 2.0, taught.DULL: 0.5}
_KEENNESS = 4.0
"""Puts the log of a taught model's opinion on the scale of `sense`."""
_MOST_SENSE = 2.0
"""Past this a slip is merely the obvious guess, and no more tempting for it."""
_ORDERS = 100.0
_OLD_JOKE = 5.0
"""Against a slip that was on an earlier ballot: no two true stories end alike."""
_SUSPECT = 1.0


class _Skill(NamedTuple):
    care: float
    """How much a slip's sense counts."""
    heed: float
    """How often it takes the model's word. Large models remember the stories, hence the cap."""


_SKILLS: dict[Level, _Skill] = {
    "easy": _Skill(care=0.4, heed=0.0),
    "normal": _Skill(care=0.8, heed=0.2),
    "hard": _Skill(care=1.6, heed=0.45),
}


class Voter:
    def __init__(self, prompts: Prompts) -> None:
        self._prompts = prompts

    async def vote(
        self,
        headline: str,
        slips: Sequence[str],
        voters: Sequence[tuple[Player, Collection[int]]],
        turn: BotTurn,
    ) -> list[int]:
        """The index of a slip for each voter, from among those that it may choose. Never raises."""
        if not voters:
            return []
        flaws = await asyncio.to_thread(_flaws, headline, slips)
        odds = await self._odds(headline, slips, turn)
        senses = await asyncio.to_thread(_senses, headline, slips)
        if odds:
            senses += _as_taught(odds)
        flaws += [_OLD_JOKE * turn.memory.familiarity(headline, slip) ** 2 for slip in slips]
        turn.memory.note(headline, slips)
        skills = [_SKILLS[player.level] for player, _ in voters]
        heeds = [turn.rng.random() < skill.heed for skill in skills]
        sound = [slip for slip, flaw in zip(slips, flaws, strict=True) if flaw < _SUSPECT]
        hunch = None
        if any(heeds) and not taught.is_taught(turn.model):
            ask = partial(self._hunch, headline, sound, turn)
            hunch = await turn.shared.once(("hunch", id(turn.model), headline, *sound), ask)
        picks = []
        for (_, allowed), skill, heed in zip(voters, skills, heeds, strict=True):
            open_to = sorted(allowed)
            tipped = [index for index in open_to if heed and identity(slips[index]) == hunch]
            choices = tipped or open_to
            appeal = (skill.care * senses - flaws)[choices]
            picks += turn.rng.choices(choices, np.exp(appeal - appeal.max()).tolist())
        return picks

    async def _odds(self, headline: str, slips: Sequence[str], turn: BotTurn) -> list[Odds]:
        """A taught model's opinion of each slip, or nothing."""
        if not (turn.model and taught.is_taught(turn.model)):
            return []
        ask = partial(self._mark, turn.model, headline, slips, min(turn.seconds, _SECONDS_TO_MARK))
        return await turn.shared.once(("odds", headline, *slips), ask)

    async def _mark(
        self, model: LanguageModel, headline: str, slips: Sequence[str], seconds: float
    ) -> list[Odds]:
        opening = taught.lie_opening(self._prompts, headline)
        mark = partial(ask_odds, model, taught.PLAYER, opening, optional=True)
        with suppress(ModelUnavailable):
            return await mark_all([slip.lower() for slip in slips], mark, seconds)
        return []

    async def _hunch(self, headline: str, slips: Sequence[str], turn: BotTurn) -> str | None:
        """The identity of the slip that the model takes for the truth, if it names just one."""
        unique = sorted({slip.lower() for slip in slips})
        if turn.model is None or len(unique) < 2:
            return None
        turn.rng.shuffle(unique)
        seconds = min(turn.seconds, _PATIENCE_SECONDS)
        # Whether the model or a host's template fails, a vote needs no hunch.
        with suppress(Exception):
            prompt = self._prompts.chat("vote", headline=headline, slips=unique)
            async with asyncio.timeout(seconds):
                request = Request(prompt, max_tokens=24, temperature=0)
                reply = await turn.model.generate(request, seconds=seconds)
            return _named(reply.samples[0].text, unique)
        return None


def _named(reply: str, slips: Sequence[str]) -> str | None:
    """Of slips that contain one another, such as "cat" and "cat food", the longest."""
    said = f" {' '.join(words(reply))} "
    named = [own for slip in slips if (own := f" {' '.join(words(slip))} ") in said]
    longest = max(named, key=len, default="")
    return identity(longest) if named and all(own in longest for own in named) else None


def _flaws(headline: str, slips: Sequence[str]) -> NDArray[np.float64]:
    return np.array([faults(headline, slip) + _ORDERS * addresses_voter(slip) for slip in slips])


def _senses(headline: str, slips: Sequence[str]) -> NDArray[np.float64]:
    return np.minimum([sense(headline, slip) for slip in slips], _MOST_SENSE)


def _as_taught(odds: Sequence[Odds]) -> NDArray[np.float64]:
    return _KEENNESS * np.log([0.01 + worth(each, _KIND_VALUES) for each in odds])
