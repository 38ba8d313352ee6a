"""Reading a model's attempts: what is wrong with each, and which is best."""

import re
from dataclasses import dataclass, replace

from stoppress.bots import taught
from stoppress.bots.acrostics.letters import typeset
from stoppress.bots.acrostics.merit import merit
from stoppress.bots.acrostics.phrasebook import phrasebook
from stoppress.bots.acrostics.vocabulary import is_real
from stoppress.bots.marking import odds_in, worth
from stoppress.games.headlines.cards import MAX_HEADLINE_LENGTH, Brief
from stoppress.games.sameness import fold
from stoppress.language import initials
from stoppress.language.family import is_clean
from stoppress.language.grim import is_grim
from stoppress.language.themes import ON_THEME
from stoppress.language.validator import appraise
from stoppress.models.llm import Sample

_MOST_LINES = 12
_LIST_MARK = re.compile(r"^\W*(?:\d{1,2}[.)]\s+)?(?:(?:headline|titular)\s*:)?", re.IGNORECASE)
_DECORATION = re.compile(r"[*_`\"“”«»¿¡]|\s*\([^)]*\)?\s*$")
_STEM = 5
_KIND_VALUES = {taught.WITTY: 36, taught.GOOD: 27, taught.DULL: 12, taught.BROKEN: -10}
"""On the scale of `merit`."""
_LIKELIHOOD = 0.7
"""By its marks alone the model would often play a muddle."""
_FORCED = -7.0
"""Below this log-probability, a token was the grammar's choice rather than the model's."""
_UNFINISHED = -4.0
"""Below this log-probability of the full stop, the model had more to say."""


@dataclass(frozen=True)
class Draft:
    text: str
    """Without the prefix."""
    fault: str = ""
    """Why it cannot be played, in words for the model. Empty if it can."""
    doubt: str = ""
    """What the validator holds against a playable one."""
    merit: float = 0.0

    @property
    def sound(self) -> bool:
        return not self.fault and not self.doubt


def attempts(sample: Sample, brief: Brief) -> list[str]:
    """The headlines in a sample, one to a line, without numbering, quotes or the prefix."""
    lines = sample.text.strip().splitlines()
    whole = lines if sample.finished else lines[:-1]
    bare = (_DECORATION.sub("", _LIST_MARK.sub("", line[:500])).strip(" .") for line in whole)
    own = (initials.without_prefix(line, brief) for line in bare if not line.endswith(":"))
    return [typeset(line, brief) for line in own if line][:_MOST_LINES]


def weigh(text: str, brief: Brief, *, family: bool, logprobs: tuple[float, ...] = ()) -> Draft:
    words = initials.words(text)
    if fault := initials.fault(text, brief) or _flaw(text, words, brief, family):
        return Draft(text, fault)
    if logprobs and logprobs[-1] < _UNFINISHED:
        return Draft(text, "It stops short.")
    found = appraise(text, brief)
    fitted = merit(found, brief.language, logprobs)
    if not found.intelligible:
        return Draft(text, doubt="It does not read as a headline.", merit=fitted)
    return Draft(text, doubt="It is off the theme." * (found.theme_fit < ON_THEME), merit=fitted)


def weigh_as_taught(sample: Sample, brief: Brief, *, family: bool) -> Draft:
    """Screened like any other, and worth what the model thought of it."""
    draft = weigh(
        typeset(sample.text.removesuffix(taught.MARK).strip(), brief), brief, family=family
    )
    if not sample.finished:
        return replace(draft, fault="It stops short.")
    ease = sum(
        _LIKELIHOOD * logprob + min(0, logprob - _FORCED) for logprob in sample.logprobs[:-1]
    )
    return replace(draft, merit=worth(odds_in(sample), _KIND_VALUES) + ease)


def _flaw(text: str, words: list[str], brief: Brief, family: bool) -> str:
    whole = initials.with_prefix(text, brief)
    folded = [fold(word, brief.language) for word in words]
    if len(whole) > MAX_HEADLINE_LENGTH:
        return "It is too long."
    if family and (is_grim(text, brief.language) or not is_clean(whole)):
        return "It is not fit for children."
    if strangers := [word for word in words if not is_real(word, brief.language)]:
        return f"“{strangers[0]}” is not a word that readers would know."
    if words[-1].lower() in phrasebook(brief.language).loose_ends:
        return f"It stops short at “{words[-1]}”."
    if len({word[:_STEM] for word in folded}) < len(folded):
        return "It repeats a word."
    return ""
