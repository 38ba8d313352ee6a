"""When two English answers say the same: in digits or words, one or many, however spelt.

An answer has a key for each way in which it can be read, and two that share a key are the same.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from decimal import Decimal
from functools import cache, lru_cache
from itertools import islice, product
from typing import TYPE_CHECKING

from breame.spelling import get_american_spelling

from stoppress.games.tabloid.ballot import Finding, set_alike
from stoppress.games.tabloid.cards import Headline
from stoppress.language.lexicon import zipf
from stoppress.language.parts_of_speech import is_function_word, look_up

if TYPE_CHECKING:
    from spellchecker import SpellChecker

SHORTEST_WORD_WITH_A_SLIP = 5
_LONGEST_WORD = 25
_MOST_KEYS = 64
_RAREST_NAME = 3.0
"""Commoner than this, what no dictionary has is a name: Shrek is 3.3, and "recieve" 2.8."""
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_UNITS = {"£": "pounds", "$": "dollars", "€": "euros", "¥": "yen", "%": "percent"}
_ALSO_READ_AS = (
    (r"(?:(?<=l)|(?<=ar|ea|oa|oo|ie))ves$", "f"),
    ("^lives$", "life"),
    ("^people$", "person"),
    ("^doughnuts?$", "donut"),
)
"""What the libraries miss: to the lemmatiser, "leaves" and "shelves" are verbs."""
_AMOUNT = r"\d*\.?\d+"


def judge_answer(text: str, headline: Headline, others: Iterable[str] = ()) -> Finding:
    """What the rules need to know of an answer. `others` may hold names that it misspells."""
    truths = (headline.answer, *headline.also)
    slips = _corrections(_words(text), (*truths, *others))
    corrected = [key for words in slips for key in _keys(words)]
    keys = tuple(dict.fromkeys([*keys_of(text), *corrected[:_MOST_KEYS]]))
    return Finding(
        real=any(key in keys for truth in truths for key in keys_of(truth)),
        keys=keys,
        misspelt=bool(corrected),
    )


@lru_cache(maxsize=4096)
def keys_of(text: str) -> tuple[str, ...]:
    """The answer's keys as it is spelt. None if it has no words."""
    return tuple(dict.fromkeys(_keys(_words(text))))


def warm_up() -> None:
    """Loads the dictionaries, which takes about a second."""
    judge_answer("two acordions", Headline(text="", answer="mice"))


def _words(text: str) -> list[str]:
    return set_alike(text).lower().replace("'", "").split()


def _keys(words: Sequence[str]) -> Iterator[str]:
    """Spacing is ignored, so the words as typed count too: "some one" holds no number."""
    text = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", " ".join(words))
    with_units = re.sub(r"([£$€¥])(\S+(?: [mb]illion)?)|(%)", _unit_in_words, text)
    for reading in dict.fromkeys([re.sub("[£$€¥%]", "", text), with_units]) if words else ():
        yield reading.replace(" ", "")
        forms = product(*map(_forms, _in_digits(reading).split()))
        yield from map("".join, islice(forms, _MOST_KEYS))


def _unit_in_words(match: re.Match[str]) -> str:
    return f"{match[2] or ''} {_UNITS[match[1] or match[3]]}"


def _in_digits(text: str) -> str:
    """Each number in one form: "two dozen" is 24, and 1.50 is 1.5."""
    scales = "|".join(_SCALES)

    def multiplied(match: re.Match[str]) -> str:
        return f"{(Decimal(match[1]) * _SCALES.get(match[2], 1)).normalize():f}"

    text = re.sub(rf"(?:\ba |^)(?=(?:{scales})\b)", "one ", text)
    text = re.sub(rf"({_AMOUNT}) ({scales})\b", multiplied, text)
    text = re.sub(r"\bminus (?=\d)", "-", _words_as_digits(text))
    text = re.sub(rf"({_AMOUNT}) (dozen)\b", multiplied, text)
    return re.sub(r"(?<![\d.])(\d*\.\d+)()(?![\d.])", multiplied, text)


def _words_as_digits(text: str) -> str:
    try:
        from text_to_num import alpha2digit
    except ModuleNotFoundError:  # it has no build for Windows on Arm
        return text
    return str(alpha2digit(text, "en", threshold=0))


def _forms(word: str) -> list[str]:
    """The word in the singular and in American spelling, each of which may hide the other."""
    singulars = [_singular(word), _singular(get_american_spelling(word))]
    singulars += [re.sub(*pair, word) for pair in _ALSO_READ_AS if re.search(pair[0], word)]
    return list(dict.fromkeys(map(get_american_spelling, singulars)))


def _singular(word: str) -> str:
    """Only plurals go to the lemmatiser, for which "saw" is "see" and "better" is "good"."""
    from simplemma import is_known, lemmatize

    if is_function_word(word) or not word.isalpha():
        return word
    if word.endswith("s"):
        return lemmatize(word, "en").lower() if is_known(word, "en") else word.removesuffix("s")
    return lemmatize(word, "en").lower() if "NS" in look_up(word).costs else word


def _corrections(words: list[str], others: Collection[str]) -> Iterator[list[str]]:
    """The answer with one slip put right, in each way that it can be."""
    for at, word in enumerate(words):
        if word.isalpha() and len(word) <= _LONGEST_WORD and not _is_word(word):
            names = {name for other in others for name in _words(other)}
            for meant in sorted(_speller().edit_distance_1(word) - {word}):
                if len(meant) >= SHORTEST_WORD_WITH_A_SLIP and (meant in names or _listed(meant)):
                    yield [*words[:at], meant, *words[at + 1 :]]


def _is_word(word: str) -> bool:
    from simplemma import is_known

    return _listed(word) or is_known(word, "en") or zipf(word) >= _RAREST_NAME


def _listed(word: str) -> bool:
    return word.isalpha() and get_american_spelling(word) in _speller()


@cache
def _speller() -> "SpellChecker":
    from spellchecker import SpellChecker

    return SpellChecker(distance=1)
