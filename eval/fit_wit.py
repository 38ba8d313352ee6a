"""Fits the editor's sense of humour: `python -m eval.fit_wit DATA_FOLDER en|es`.

Learns from the training parts of Humicroedit and FunLines (Hossain et al., SemEval-2020 Task 7), in
which people replaced one word of a headline and others graded the result. The dev part is left for
`stoppress eval judge`. There is no such set in Spanish, so the multilingual encoder learns from
English jokes.
"""

import re
from pathlib import Path

import numpy as np
import typer
from sklearn.linear_model import Ridge  # type: ignore[import-untyped]

from eval.corpora import centred, plain_words, read_cached, table
from stoppress.bots.editor.wit import attention, word_features
from stoppress.games.base import Language
from stoppress.language.weights import save_weights

FILES = {
    "en": {"task1-train.csv": 1.0, "task1-train_funlines.csv": 0.4},
    "es": {"task1-train.csv": 1.0},
}
"""With the weight of each one's rows."""
MOST_ROWS = {"en": None, "es": 4000}
WHOLE_SCALE = 10
SHARED_PART = 0.5
"""How much of what all edits of one headline have in common is taken out before the fit."""


def main(data: Path, language: Language) -> None:
    readings, places, grades, weights, originals = [], [], [], [], []
    for name, weight in FILES[language].items():
        rows = table(data / "humicroedit" / name)[: MOST_ROWS[language]]
        edits = [_edited(row["original"], row["edit"]) for row in rows]
        readings += read_cached([words for words, _ in edits], language)
        places += [place for _, place in edits]
        graded = np.array([float(row["meanGrade"]) for row in rows])
        grades += list(graded - graded.mean())  # the two sets' graders differ in generosity
        weights += [weight] * len(rows)
        originals += [re.sub("<|/>", "", row["original"]) for row in rows]

    rng = np.random.default_rng(0)
    edited = np.array([word_features(r)[place] for r, place in zip(readings, places, strict=True)])
    others = np.array(
        [
            rng.choice(np.delete(word_features(reading), place, axis=0))
            for reading, place in zip(readings, places, strict=True)
            for _ in range(2)
        ]
    )
    centre, scale = edited.mean(axis=0), edited.std(axis=0) + 0.01
    is_edit = np.arange(len(edited) + len(others)) < len(edited)
    surprise = (
        Ridge(1000).fit((np.vstack([edited, others]) - centre) / scale, is_edit).coef_ / scale
    )

    attended = np.array(
        [attention(s @ surprise, [True] * len(s)) @ s for s in map(word_features, readings)]
    )
    wholes = np.array([reading.vector for reading in readings])
    jokes = ((edited + attended) / 2 - centre) / scale
    columns = np.column_stack([jokes, WHOLE_SCALE * wholes, grades]).astype(np.float32)
    own = centred(columns, np.array(originals), SHARED_PART)
    slope = Ridge(7000).fit(own[:, :-1], own[:, -1], sample_weight=weights).coef_

    word, whole = slope[: len(scale)] / scale, WHOLE_SCALE * slope[len(scale) :]
    bias = 1 - wholes.mean(axis=0) @ whole  # an average edit is graded about 1
    fitted = {"centre": centre, "surprise": surprise, "word": word, "whole": whole, "bias": bias}
    save_weights("wit", language, fitted)


def _edited(original: str, edit: str) -> tuple[list[str], int]:
    """The words of the edited headline, and the place of the new one."""
    before, after = re.split(r"<[^<]*/>", original)
    words = plain_words(before + edit + after)
    return words, min(len(plain_words(before)), len(words) - 1)


if __name__ == "__main__":
    typer.run(main)
