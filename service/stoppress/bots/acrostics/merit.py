"""How glad a person would be to have written a draft. eval/fit_acrostics.py fits the weights."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np

from stoppress.bots.acrostics.phrasebook import phrasebook
from stoppress.games.base import Language
from stoppress.language.lexicon import zipf
from stoppress.language.validator import Appraisal
from stoppress.language.weights import load_weights
from stoppress.models.embeddings import Vectors

_CLOSING_TOKENS = 3


def merit(found: Appraisal, language: Language, logprobs: Sequence[float]) -> float:
    """Only differences count: 10 is one grade of the four from garbled to funny."""
    return float(np.dot(signs(found, language, logprobs), _weights()))


def signs(found: Appraisal, language: Language, logprobs: Sequence[float]) -> list[float]:
    """What the validator, the word lists and the model's own confidence say of a draft."""
    # The last word is the one that the grammar most often forces on the model.
    closing = logprobs[-_CLOSING_TOKENS:] or [0.0]
    return [
        found.theme_fit,
        found.fluency,
        sum(map(phrasebook(language).knows, found.words)),  # walruses beat situations
        zipf(found.words[-1], language),
        closing[-1],
        min(closing),
        sum(logprobs),
        _coherence(found.words, logprobs, language),
    ]


def _coherence(words: Sequence[str], logprobs: Sequence[float], language: Language) -> float:
    """How much likelier the model finds these words together, full stop included, than apart.

    The plain likelihood would favour dull, common words; this favours those that belong.
    """
    if not logprobs:
        return 0.0
    apart = sum((max(zipf(word, language), 3.5) - 9) * math.log(10) for word in words)
    return sum(logprobs) - apart


@cache
def _weights() -> Vectors:
    return load_weights("acrostics", "en")["merit"]  # Spanish drafts are weighed alike
