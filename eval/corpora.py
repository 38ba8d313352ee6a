"""What the fitting scripts share: reading corpora, and not encoding one twice."""

import csv
import hashlib
import pickle
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from stoppress.games.base import Language
from stoppress.language.initials import words
from stoppress.models.embeddings import ENCODERS, Reading, embedder
from stoppress.resources import cache_dir

PACKAGE = Path(__file__).parents[1] / "service" / "stoppress"
TUNING = Path(__file__).parent / "data" / "headlines-tuning.csv"
_CHUNK = 1000


def table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def centred(
    values: NDArray[np.floating], groups: NDArray[np.generic], share: float = 1.0
) -> NDArray[np.floating]:
    """Each row less a share of the mean of its group's rows."""
    _, group, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    sums = np.zeros((len(sizes), *values.shape[1:]), dtype=values.dtype)
    np.add.at(sums, group, values)
    means = (sums.T / sizes).T.astype(values.dtype)
    return values - share * means[group]


def plain_words(headline: str) -> list[str]:
    """Lower-case words, with the clitics that a corpus split off ("did n't") joined on again."""
    return words(re.sub(r" (?=n['’]t\b|['’](?:s|re|ve|ll|d|m|t)\b)", "", headline).lower())


def read_cached(
    texts: Sequence[Sequence[str]], language: Language, depth: int | None = None
) -> list[Reading]:
    """The encoder's readings at half precision, kept on disk a thousand at a time."""
    folder = cache_dir() / "fitting"
    folder.mkdir(exist_ok=True)
    readings: list[Reading] = []
    for start in range(0, len(texts), _CHUNK):
        chunk = texts[start : start + _CHUNK]
        path = (
            folder / hashlib.blake2s(repr((ENCODERS[language], depth, chunk)).encode()).hexdigest()
        )
        if not path.exists():
            halved = [
                Reading(each.vector, each.words.astype("float16"), each.marks.astype("float16"))
                for each in embedder(language).read(chunk, depth=depth)
            ]
            path.write_bytes(pickle.dumps(halved))
        readings += pickle.loads(path.read_bytes())
    return readings
