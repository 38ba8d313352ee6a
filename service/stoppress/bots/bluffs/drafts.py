"""Asking the model for candidates, in each bot's voice."""

import asyncio
import time
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import partial

from stoppress.bots import taught
from stoppress.bots.bluffs.replies import fillings, usable
from stoppress.bots.drawing import draw
from stoppress.bots.marking import Odds, odds_in
from stoppress.bots.personas import Persona
from stoppress.bots.prompts import Prompts
from stoppress.bots.slips import is_known, words
from stoppress.bots.turn import BotTurn
from stoppress.games.base import Credit
from stoppress.language.grim import is_harmless
from stoppress.models.llm import LanguageModel, ModelUnavailable, Reply, Request
from stoppress.models.protocol import prompt_text

_SECONDS_FOR_EACH_BOT = 1.7
_CANDIDATES_FOR_EACH_BOT = 2
_SAMPLES_ON_A_BEAT = 4
"""Few, since a lie on a given subject fits the headline less often."""
_WORD = "[A-Za-z0-9$£] [A-Za-z0-9éñü',.-]{0,17}"
_TAUGHT_GRAMMAR = f'root ::= (" " {_WORD}){{1,5}} "{taught.MARK}"'


@dataclass
class Drafts:
    """The usable candidates so far, each with the key of the persona that it was asked of."""

    voices: dict[str, str] = field(default_factory=dict)
    credit: Credit = field(default_factory=Credit)
    trouble: str = ""
    """Why a request failed, if one did."""
    odds: dict[str, Odds] = field(default_factory=dict)
    """A taught model's opinion of each."""
    logprobs: dict[str, float] = field(default_factory=dict)
    """How likely it was to write each."""


def writes_as_taught(prompts: Prompts, model: LanguageModel | None) -> bool:
    """A host who has written a prompt of their own means it to be used."""
    return taught.is_taught(model) and not prompts.overrides("bluff-list")


class Drafter:
    """One turn's requests for one headline."""

    def __init__(
        self, prompts: Prompts, model: LanguageModel, headline: str, turn: BotTurn
    ) -> None:
        self._prompts, self._model, self._turn = prompts, model, turn
        self._headline = " ".join(headline.split())
        self._continues = model.abilities.continuation
        self._name = "bluff-list" if self._continues else "bluff"
        self._started = time.monotonic()
        self._drafts = Drafts()

    async def draft(self, personas: Sequence[Persona]) -> Drafts:
        """Never raises, and is done within the turn's time."""
        try:
            async with asyncio.timeout(self._turn.seconds):
                if writes_as_taught(self._prompts, self._model):
                    await self._draw_as_taught(personas)
                    return self._drafts
                await self._ask_all(personas)
                if (short := len(personas) - len(self._drafts.voices)) > 0:
                    await self._ask_all(personas[-short:])
        except TimeoutError:
            self._drafts.trouble = "The model did not answer in time."
        return self._drafts

    async def _draw_as_taught(self, personas: Sequence[Persona]) -> None:
        """Lies in nobody's voice, which the table's bots share, and then some on each beat."""
        shared, key = self._turn.shared, (id(self._model), self._prompts, self._headline)
        needed = max(len(personas), shared.bots)
        plain = await shared.once(key, partial(self._draw, Drafts(), None, needed))
        if not plain.voices:
            shared.forget(key)
        self._drafts = deepcopy(plain)
        if not plain.trouble:
            # Apart from the first draw, so that running out of time does not lose that one.
            more = partial(self._draw, deepcopy(plain), None, needed=0)
            self._drafts = deepcopy(await shared.once((*key, "more"), more))
        for persona in personas:
            if persona.cue and not self._drafts.trouble:
                await self._draw(self._drafts, persona, needed=0)

    async def _draw(self, drafts: Drafts, persona: Persona | None, needed: int) -> Drafts:
        """Each sample is one lie and the model's own opinion of it."""
        cue, voice = (persona.cue, persona.key) if persona else ("", "")
        request = Request(
            taught.lie_opening(self._prompts, self._headline, cue),
            n=_SAMPLES_ON_A_BEAT if cue else taught.SAMPLES,
            max_tokens=12,
            grammar=_TAUGHT_GRAMMAR,
            adapter=taught.PLAYER,
        )

        def read(reply: Reply) -> int:
            for sample in reply.samples:
                lie = replace(sample, text=sample.text.removesuffix(taught.MARK))
                for text in self._candidates(request, Reply((lie,))):
                    if all(map(is_known, words(text))):
                        drafts.odds.setdefault(text, odds_in(sample))
                        drafts.logprobs.setdefault(text, sum(sample.logprobs[:-1]))
                        drafts.voices.setdefault(text, voice)
            return len(drafts.voices)

        prompt = self._prompts.fingerprint("bluff-taught")
        drafts.credit = Credit(origin="model", model=self._model.name, prompt=prompt)
        drafts.trouble = await draw(
            self._model, [request], read, self._turn, draws=1, needed=needed
        )
        return drafts

    async def _ask_all(self, personas: Sequence[Persona]) -> None:
        if self._drafts.trouble:
            return
        if not self._continues:
            await asyncio.gather(*map(self._ask, personas))
            return
        # A local server takes them one at a time anyway. When it is slow, the bots that are left
        # share what was written for the others rather than keep the table waiting.
        patience = _SECONDS_FOR_EACH_BOT * len(personas)
        for asked, persona in enumerate(personas):
            enough = len(self._drafts.voices) >= _CANDIDATES_FOR_EACH_BOT * len(personas)
            late = asked and self._elapsed() * (asked + 1) / asked > patience
            if self._drafts.trouble or (enough and late):
                return
            await self._ask(persona)

    async def _ask(self, persona: Persona) -> None:
        try:
            request = self._request(persona)
            prompt = self._prompts.fingerprint(self._name)
        except Exception as error:  # a host's template can fail in any way that Python can
            self._drafts.trouble = f"The prompt {self._name}.jinja has a fault: {error}"
            return
        try:
            # A moment short of our own deadline, so that the samples in hand still arrive.
            seconds = 0.95 * (self._turn.seconds - self._elapsed())
            reply = await self._model.generate(request, seconds=seconds)
        except ModelUnavailable as error:
            self._drafts.trouble = str(error)
            return
        self._drafts.credit = Credit(origin="model", model=self._model.name, prompt=prompt)
        for text in await asyncio.to_thread(self._candidates, request, reply):
            self._drafts.voices.setdefault(text, persona.key)

    def _request(self, persona: Persona) -> Request:
        values = {"headline": self._headline, "persona": persona, "family": self._turn.family}
        seed = self._turn.rng.getrandbits(31)
        if not self._continues:
            return Request(self._prompts.chat(self._name, **values), max_tokens=80, seed=seed)
        # Lists, not single samples: the first item is the obvious guess, and the rest get odder.
        prompt = self._prompts.text(self._name, **values)
        return Request(prompt, n=2, max_tokens=18, stop=("\n",), seed=seed)

    def _candidates(self, request: Request, reply: Reply) -> list[str]:
        prompt = f" {' '.join(words(prompt_text(request)))} "
        return [
            text
            for sample in reply.samples
            for text in fillings(sample, self._headline)
            if usable(text, self._headline)
            and f" {' '.join(words(text))} " not in prompt
            and (not self._turn.family or is_harmless(text))
        ]

    def _elapsed(self) -> float:
        return time.monotonic() - self._started
