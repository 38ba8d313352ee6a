"""The word lists in decks/phrases, by part of speech and initial, and their inflections."""

import re
import tomllib
from functools import cache
from typing import Literal

from stoppress.games.base import Language
from stoppress.games.sameness import fold
from stoppress.language.grim import is_grim
from stoppress.language.initials import initial
from stoppress.resources import shipped

Part = Literal["people", "things", "adjectives", "verbs", "lone_verbs", "links"]

_PARTS: tuple[Part, ...] = ("people", "things", "adjectives", "verbs", "lone_verbs", "links")
_FEMININE = ("a", "ción", "sión", "dad", "triz")
_SPELLING: dict[Language, tuple[tuple[str, str], ...]] = {
    "en": ((r"(?<=[^aeiou])y$", "ies"), (r"(s|x|z|ch|sh)$", r"\1es"), (r"$", "s")),
    "es": (
        (r"z$", "ces"),
        (r"án$", "anes"),
        (r"ín$", "ines"),
        (r"ón$", "ones"),
        (r"([aeioué])$", r"\1s"),
        (r"$", "es"),
    ),
}


class Phrasebook:
    def __init__(self, language: Language) -> None:
        path = shipped("decks") / "phrases" / f"{language}.toml"
        lists = tomllib.loads(path.read_text(encoding="utf-8"))
        self.language = language
        self.loose_ends = frozenset(lists["loose_ends"].split())
        self._counts = frozenset(lists["counts"].split())
        self._shunned = frozenset(lists.get("shunned", "").split())
        self._other_gender = frozenset(lists.get("other_gender", "").split())
        self._irregular: dict[str, str] = lists["irregular"]
        self._words: dict[tuple[Part, str], list[str]] = {}
        for part in _PARTS:
            for word in lists[part].split():
                self._words.setdefault((part, initial(word, language)), []).append(word)
        listed = {word for words in self._words.values() for word in words}
        self._known = listed | {self.plural(word) for word in listed if language == "en"}

    def knows(self, word: str) -> bool:
        return word.lower() in self._known

    def shuns(self, word: str) -> bool:
        return word in self._shunned or is_grim(word, self.language)

    def words(self, part: Part, letter: str) -> list[str]:
        return self._words.get((part, letter), [])

    def wants_plural(self, prefix: str) -> bool:
        """True of "Millions of" and "One in Three"."""
        return fold(prefix, self.language).rpartition(" ")[2] in self._counts

    def plural(self, word: str) -> str:
        if word in self._irregular:
            return self._irregular[word]
        ending, plural = next(rule for rule in _SPELLING[self.language] if re.search(rule[0], word))
        return re.sub(ending, plural, word, count=1)

    def verb(self, verb: str, *, plural: bool) -> str:
        """In the present tense, agreeing with its subject."""
        if self.language == "es":
            return verb + "n" * plural
        return verb if plural else self.plural(verb)

    def is_feminine(self, noun: str) -> bool:
        return noun.endswith(_FEMININE) != (noun in self._other_gender)

    def adjective(self, adjective: str, noun: str, *, plural: bool) -> str:
        """Agreeing with a noun, which is given in the singular."""
        if self.language == "en":
            return adjective
        if self.is_feminine(noun):
            adjective = re.sub("o$", "a", adjective)
        return self.plural(adjective) if plural else adjective


@cache
def phrasebook(language: Language) -> Phrasebook:
    return Phrasebook(language)
