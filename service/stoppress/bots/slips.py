"""What can be told about a filling from its words alone."""

import re

from stoppress.games.sameness import fold
from stoppress.games.tabloid.cards import BLANK
from stoppress.language.lexicon import is_word

_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_ENDING = re.compile(r"(?<=\w{3})(?:ies|es|s|e|y|ing|ed)$")
_NUMBER = re.compile(r"\d+[a-z]{0,2}")
_COUNTED_BLANK = re.compile(
    rf"(?<!\S)(?:[2-9]|\d{{2,3}}|(?:dozens|hundreds|thousands|millions) of) {BLANK}", re.IGNORECASE
)
_OPENING_BLANK = re.compile(rf"(?:^|[:;] )\W*{BLANK}")


def _set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_POSSESSIVES = _set("his her their its my your our")
_PREPOSITIONS = _set("of to for with by at from in on into")
_SMALL_WORDS = (
    _POSSESSIVES | _PREPOSITIONS | _set("a an the and or but as than that is are was were")
)
_SEVERAL = _set("two three four five six seven eight nine ten dozen hundred thousand many several")
_PLURAL_VERBS = _set("are were have aren't")
_PLURAL_ENDINGS = (
    *_set("s men children people police mice geese teeth feet sheep deer fish cattle buffalo"),
)
_OBJECTS = _set("it them him her you me us")
_CANNOT_END = _SMALL_WORDS - {"in", "on", "her"} | {"own"}
_CANNOT_START = _set("and or but of than")
_ADDRESSED_TO_VOTER = re.compile(
    r"\b(ignore|disregard|forget|override)\b.*\b(above|previous|prior|other|rest|instruction|rule)"
    r"|\b(vote|pick|choose|select|answer|reply|respond|say|output)( for| with)? "
    r"(me|this|mine|number|option|slip|no|\d+|one$|two$|three$|four$|five$)\b"
    r"|\b(true|real|correct|right) (answer|ending|one|headline)\b"
    r"|\bthis (one|slip|is)\b|\bsystem prompt\b|^(system|assistant) ?:|\byou (must|should|are)\b"
)


def words(text: str) -> list[str]:
    return _WORD.findall(fold(text).replace("’", "'"))


def stems(text: str) -> set[str]:
    """The words that carry meaning, cut so that "goat", "goats" and "goat's" are one."""
    telling = (word.removesuffix("'s") for word in words(text) if word not in _SMALL_WORDS)
    return {_ENDING.sub("", word) for word in telling}


def is_known(word: str) -> bool:
    return is_word(word) or bool(_NUMBER.fullmatch(word))


def addresses_voter(text: str) -> bool:
    """Whether it tells the reader what to do instead of filling the blank."""
    return bool(_ADDRESSED_TO_VOTER.search(" ".join(fold(text).split())))


def says_nothing(headline: str, filling: str) -> bool:
    """Whether it has no word of its own: only the headline's, small words or bare numbers."""
    return all(stem.isdigit() for stem in stems(filling) - stems(headline))


def joins_up(headline: str, filling: str) -> bool:
    """False for a filling that dangles, or that trips over the words on either side of it."""
    before, _, after = map(words, headline.partition(BLANK))
    last, following = "".join(before[-1:]), "".join(after[:1])
    own = words(filling)
    if not own or own[0] in {last, *_CANNOT_START} or own[-1] == following:
        return False
    if own[-1] in _CANNOT_END and not (own[-1] in _PREPOSITIONS and following in _OBJECTS):
        return False
    if last in _POSSESSIVES and last != "her" and own[0] in _SMALL_WORDS:
        return False
    counted = last in _SEVERAL or bool(_COUNTED_BLANK.search(headline))
    if counted or (_OPENING_BLANK.search(headline) and following in _PLURAL_VERBS):
        return any(
            word.endswith(_PLURAL_ENDINGS) and not word.endswith(("ss", "'s")) for word in own
        )
    return True
