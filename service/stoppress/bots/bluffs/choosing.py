"""Each bot takes the best candidate left, as its level and voice see it."""

import math
from collections.abc import Collection, Sequence
from itertools import count
from typing import NamedTuple

from stoppress.bots import taught
from stoppress.bots.acrostics.affinity import affinities
from stoppress.bots.bluffs.drafts import Drafts
from stoppress.bots.bluffs.ranker import Merit, merits
from stoppress.bots.fit import faults
from stoppress.bots.marking import worth
from stoppress.bots.personas import Persona
from stoppress.bots.slips import stems
from stoppress.bots.turn import BotTurn, Written
from stoppress.games.base import Credit, Level
from stoppress.games.sameness import identity
from stoppress.language.family import is_clean

_STALE = 100.0
"""Outweighs any merit, so a bluff comes back only when there is nothing else."""
_ALIKE = 4.0
_LEAST_SENSE = -0.5
"""Below this a filling tends to be garbled rather than silly, and no level wants it."""
_SENSELESS = 2.0
_GARBLED = 10.0


class _Taste(NamedTuple):
    """The weights by which a level chooses."""

    truthlike: float
    tempting: float
    sense: float
    obvious: float
    """Sense beyond this is only the obvious guess, and earns nothing more."""
    voice: float
    whim: float


# In the order of choosing. An easy bot would rather be in character than be believed.
_TASTES: dict[Level, _Taste] = {
    "hard": _Taste(truthlike=0.5, tempting=0.8, sense=1.6, obvious=2.0, voice=0.3, whim=0.2),
    "normal": _Taste(truthlike=1.0, tempting=0.8, sense=0.4, obvious=1.2, voice=0.6, whim=0.25),
    "easy": _Taste(truthlike=0.2, tempting=0.0, sense=-1.5, obvious=3.0, voice=2.0, whim=0.4),
}

_KIND_VALUES = {taught.WITTY: 10, taught.REAL: 8, taught.GOOD: 4, taught.BROKEN: -10}
_LIKELIHOOD = 0.65
"""By its marks alone the model would play its strangest drafts, and by this alone its dullest."""
_TAUGHT_TASTES: dict[Level, tuple[float, float]] = {
    "hard": (0.5, 0.1),
    "normal": (1.5, 0.2),
    "easy": (12.0, 2.0),
}
"""The weights of voice and of whim, beside a taught model's opinion."""
_CUED = 0.5


class Chooser:
    """One headline's bluffs, as they are handed out."""

    def __init__(
        self, headline: str, turn: BotTurn, taken: Collection[str], stale: set[str]
    ) -> None:
        self._headline, self._turn, self._stale = headline, turn, stale
        self._used = [*taken]
        self._merits: dict[str, Merit] = {}

    def share_out(
        self, bots: Sequence[tuple[Persona, Level]], drafts: Drafts, stock: Sequence[str]
    ) -> list[Written]:
        why = drafts.trouble or "The model's reply held no usable bluff."
        trouble = why if self._turn.model else ""
        rivals = _marked_above_every_draft(stock, drafts)
        written = {}
        for index in sorted(range(len(bots)), key=lambda index: [*_TASTES].index(bots[index][1])):
            persona, level = bots[index]
            if text := self._best([*drafts.voices, *rivals], persona, level, drafts):
                credit = Credit(origin="stock") if text in rivals else drafts.credit
                written[index] = Written(text, credit)
            elif text := self._best(stock, persona, level, Drafts()):
                written[index] = Written(text, Credit(origin="stock"), trouble)
            else:
                text = self._last_resort(persona, level)
                written[index] = Written(text, Credit(origin="fallback"), trouble)
            self._used.append(text)
        return [written[index] for index in range(len(bots))]

    def _last_resort(self, persona: Persona, level: Level) -> str:
        numbered = (f"{number} {persona.name}s" for number in count(2))
        return self._best(persona.favourites, persona, level, Drafts()) or next(
            filter(self._new, numbered)
        )

    def _best(self, texts: Collection[str], persona: Persona, level: Level, drafts: Drafts) -> str:
        """Empty if none of them is free to use."""
        free = [t for t in texts if self._new(t) and (not self._turn.family or is_clean(t))]
        if drafts.odds:
            worths = self._taught_worths(free, persona, level, drafts)
        else:
            worths = self._fitted_worths(free, persona, level, drafts.voices)
        said = stems(" ".join(self._used))

        def appeal(text: str) -> float:
            echoes, stale = bool(stems(text) & said), identity(text) in self._stale
            return worths[text] - faults(self._headline, text) - _ALIKE * echoes - _STALE * stale

        return max(free, key=appeal, default="")

    def _taught_worths(
        self, texts: Sequence[str], persona: Persona, level: Level, drafts: Drafts
    ) -> dict[str, float]:
        (voice, whim), on_beat = _TAUGHT_TASTES[level], affinities(texts, persona.beat, "en")
        likeliest = max(drafts.logprobs.values(), default=0)
        return {
            text: worth(drafts.odds[text], _KIND_VALUES)
            + _LIKELIHOOD * drafts.logprobs.get(text, likeliest)
            + voice * (on_beat[text] + _CUED * (drafts.voices.get(text) == persona.key))
            + self._turn.rng.gauss(0, whim)
            for text in texts
        }

    def _fitted_worths(
        self, texts: Sequence[str], persona: Persona, level: Level, voices: dict[str, str]
    ) -> dict[str, float]:
        if unrated := [text for text in texts if text not in self._merits]:
            self._merits.update(zip(unrated, merits(self._headline, unrated), strict=True))
        taste = _TASTES[level]

        def weigh(text: str, merit: Merit) -> float:
            voice = (voices.get(text) == persona.key) + merit.nearness_to(persona.favourites)
            return (
                taste.truthlike * merit.truthlike
                + taste.tempting * merit.tempting
                + taste.sense * min(merit.sense, taste.obvious)
                - _SENSELESS * max(0.0, _LEAST_SENSE - merit.sense)
                + taste.voice * voice
                + self._turn.rng.gauss(0, taste.whim)
                - _GARBLED * merit.garbled
            )

        return {text: weigh(text, self._merits[text]) for text in texts}

    def _new(self, text: str) -> bool:
        """Unlike everything at the table, even in the plural."""
        key, own = identity(text), stems(text)
        return bool(key) and not any(
            key == identity(other) or (own and own == stems(other)) for other in self._used
        )


def _marked_above_every_draft(stock: Sequence[str], drafts: Drafts) -> list[str]:
    marks = {text: worth(odds, _KIND_VALUES) for text, odds in drafts.odds.items()}
    best = max((marks[text] for text in drafts.voices if text in marks), default=-math.inf)
    return [lie for lie in stock if marks.get(lie, -math.inf) > best]
