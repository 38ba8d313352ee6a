"""Writing bluffs in two steps: drafting, which may be done ahead, and choosing."""

import asyncio
from collections import deque
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

from stoppress.bots import taught
from stoppress.bots.bluffs.choosing import Chooser
from stoppress.bots.bluffs.drafts import Drafter, Drafts, writes_as_taught
from stoppress.bots.marking import ask_odds, mark_all
from stoppress.bots.personas import Persona, cast, persona_for
from stoppress.bots.prompts import Prompts
from stoppress.bots.turn import BotTurn, Player, Written
from stoppress.games.sameness import identity
from stoppress.models.llm import LanguageModel, ModelUnavailable

_REMEMBERED = 500
_SECONDS_TO_MARK_STOCK = 3


class Bluffer:
    def __init__(self, prompts: Prompts) -> None:
        self._prompts = prompts
        self._cast = cast(prompts)
        self._recent: deque[str] = deque(maxlen=_REMEMBERED)

    async def write(
        self,
        headline: str,
        players: Sequence[Player],
        turn: BotTurn,
        *,
        stock: Sequence[str] = (),
        taken: Collection[str] = (),
    ) -> list[Written]:
        """One bluff for each player, all different and none of them in `taken`. Never raises.

        A player for whom the model has nothing gets one of `stock`, or failing that a fallback.
        """
        drafts = await self.draft(headline, players, turn)
        return await self.choose(headline, players, drafts, turn, stock=stock, taken=taken)

    async def draft(self, headline: str, players: Sequence[Player], turn: BotTurn) -> Drafts:
        if turn.model is None:
            return Drafts()
        drafter = Drafter(self._prompts, turn.model, headline, turn)
        return await drafter.draft(self._personas(players))

    async def choose(
        self,
        headline: str,
        players: Sequence[Player],
        drafts: Drafts,
        turn: BotTurn,
        *,
        stock: Sequence[str] = (),
        taken: Collection[str] = (),
    ) -> list[Written]:
        if all(player.level == "hard" for player in players):
            drafts = await self._with_stock(headline, drafts, stock, turn)
        chooser = Chooser(headline, turn, taken, stale=set(self._recent))
        bots = list(zip(self._personas(players), [each.level for each in players], strict=True))
        written = await asyncio.to_thread(chooser.share_out, bots, drafts, stock)
        self._recent.extend(identity(w.text) for w in written if w.credit.origin == "model")
        return written

    async def warm_up(self, model: LanguageModel, *, seconds: float = 60) -> None:
        """Has a local server read the fixed part of the prompt before a table waits on it."""
        if model.abilities.continuation and not writes_as_taught(self._prompts, model):
            turn = BotTurn(model, seconds, Random())
            await Drafter(self._prompts, model, "Stop press: ___", turn).draft(self._cast[:1])

    async def _with_stock(
        self, headline: str, drafts: Drafts, stock: Sequence[str], turn: BotTurn
    ) -> Drafts:
        """With the stock lies marked too, so that one which beats every draft can be played."""
        if turn.model and drafts.odds and not turn.people_done.is_set():
            opening = taught.lie_opening(self._prompts, headline)
            mark = partial(ask_odds, turn.model, taught.PLAYER, opening, optional=True)
            with suppress(ModelUnavailable):
                odds = await mark_all(stock, mark, _SECONDS_TO_MARK_STOCK)
                return replace(drafts, odds=dict(zip(stock, odds, strict=True)) | drafts.odds)
        return drafts

    def _personas(self, players: Sequence[Player]) -> list[Persona]:
        return [persona_for(player.persona, self._cast) for player in players]
