"""Whether a lie was made for its headline, by how much likelier the headline makes it.

It is asked of the default model with no adapter, so it owes nothing to what the bots were taught.
"""

import math

from stoppress.bots import taught
from stoppress.games.tabloid.cards import BLANK
from stoppress.language.initials import tidy
from stoppress.models.llm import LanguageModel, ModelUnavailable, Request

_WITH_HEADLINE = "Odd news, with words left out: {headline}\nIn full: {start}"
_WITHOUT = "Odd news:\nIt is all about"
_SLOPE, _INTERCEPT = 0.41, -0.54
"""A logistic fit of own against borrowed fillings, on 40 of the training cards."""


async def chance_tailored(model: LanguageModel, headline: str, lie: str, seconds: float) -> float:
    """From 0 for another card's lie to 1 for this card's own. Raises ModelUnavailable."""
    headline, said = tidy(headline), f" {taught.defused(lie)}"

    async def log_chance(opening: str) -> float:
        request = Request(opening.rstrip(), temperature=0, logprobs=True, dictated=said)
        reply = await model.generate(request, seconds=seconds)
        if not (logprobs := reply.samples[0].logprobs):
            raise ModelUnavailable("The model gave no log-probabilities.")
        return sum(logprobs)

    in_place = _WITH_HEADLINE.format(headline=headline, start=headline.partition(BLANK)[0])
    gain = await log_chance(in_place) - await log_chance(_WITHOUT)
    return (1 + math.tanh((_SLOPE * gain + _INTERCEPT) / 2)) / 2
