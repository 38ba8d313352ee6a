"""Fits how bots choose among their acrostics: `python -m eval.fit_acrostics`.

Learns from data/acrostic-drafts.csv: the default model's drafts, with its log-probabilities and a
model-labelled grade. 0 is garbled, 1 meaningless or off the theme, 2 sensible and 3 funny.
"""

from pathlib import Path

import numpy as np
from sklearn.linear_model import Ridge  # type: ignore[import-untyped]
from sklearn.model_selection import GroupKFold, cross_val_predict  # type: ignore[import-untyped]

from eval.corpora import centred, table
from stoppress.bots.acrostics.merit import signs
from stoppress.games.headlines.cards import Brief
from stoppress.language.validator import appraise, warm_up
from stoppress.language.weights import save_weights

DRAFTS = Path(__file__).parent / "data" / "acrostic-drafts.csv"
POINTS_A_GRADE = 10


def main() -> None:
    warm_up("en")
    rows = table(DRAFTS)
    deals = np.array([row["deal"] for row in rows])
    # A bot chooses within one deal, so what makes a whole deal easy is no help to it.
    features = centred(np.array([_signs(row) for row in rows]), deals)
    grades = centred(np.array([float(row["grade"]) for row in rows]), deals)
    scale = features.std(axis=0)
    model = Ridge(30)
    held_out = cross_val_predict(model, features / scale, grades, groups=deals, cv=GroupKFold(6))
    print(f"Correlation with the grade on other deals: {np.corrcoef(held_out, grades)[0, 1]:.3f}")
    slope = model.fit(features / scale, grades).coef_ / scale
    save_weights("acrostics", "en", {"merit": POINTS_A_GRADE * slope})


def _signs(row: dict[str, str]) -> list[float]:
    found = appraise(row["text"], Brief(theme=row["theme"], prefix=row["prefix"]))
    return signs(found, "en", [float(each) for each in row["logprobs"].split()])


if __name__ == "__main__":
    main()
