"""The formats that the default model's adapters were taught. Training and play both use these.

An example is an opening, a line, `MARK` and one word that says what kind of line it was. So the
odds of that last word are the model's opinion of the line.
"""

import re

from stoppress.bots.prompts import Prompts
from stoppress.games.headlines.cards import Brief
from stoppress.games.tabloid.cards import BLANK
from stoppress.language import initials
from stoppress.language.initials import tidy
from stoppress.models.llm import LanguageModel

PLAYER = "player"
"""The adapter that writes, chooses, votes and edits."""
GRADER = "grader"
"""The adapter that scores evals. It shares no example with the other."""

MARK = " ="
SAMPLES = 12
"""As many as the embedded server draws in one call."""

WITTY = " great"
"""A line with a point, where a good one may be merely sound or silly."""
GOOD = " good"
REAL = " real"
"""A filling as sober as a true one."""
DULL = " dull"
SENSELESS = " odd"
BROKEN = " bad"
OFF_THEME = " off"
KINDS = (WITTY, GOOD, REAL, DULL, SENSELESS, BROKEN, OFF_THEME)

_LEAD_WORDS = 3
_LONGEST_LINE = 200


def is_taught(model: LanguageModel | None, adapter: str = PLAYER) -> bool:
    return model is not None and adapter in model.abilities.adapters


def defused(line: str) -> str:
    """A player's text, which can then neither mark itself nor hold a control token."""
    return tidy(re.sub(r"[=<>|]", " ", line))[:_LONGEST_LINE]


def lie_opening(prompts: Prompts, headline: str, cue: str = "") -> str:
    lead = headline.partition(BLANK)[0].split()[-_LEAD_WORDS:]
    return prompts.text("bluff-taught", headline=tidy(headline), lead=" ".join(lead), cue=cue)


def headline_opening(prompts: Prompts, brief: Brief, letters: str) -> str:
    tidied = brief.but(theme=tidy(brief.theme), prefix=tidy(brief.prefix))
    return prompts.text("acrostic-taught", brief=tidied, letters=letters)


def split_headline(prompts: Prompts, brief: Brief, headline: str) -> tuple[str, str]:
    """The opening that a finished headline would have had, and its own words in sentence case."""
    own = defused(initials.without_prefix(headline, brief)).rstrip(".").capitalize()
    letters = "".join(initials.initial(word, brief.language) for word in initials.words(own))
    return headline_opening(prompts, brief, letters), own


def remark_opening(prompts: Prompts, brief: Brief, headline: str) -> str:
    return " ".join(split_headline(prompts, brief, headline)) + "\nEditor:"
