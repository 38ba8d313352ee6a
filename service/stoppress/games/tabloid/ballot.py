"""The numbered slips: how they are set, who may vote for which, and whom a vote pays."""

import re
import unicodedata
from collections.abc import Mapping

from stoppress.games.base import Credit, Frozen, Seat
from stoppress.games.chance import Chance
from stoppress.games.sameness import identity, without_article
from stoppress.games.tabloid.cards import Headline

# Dots in "U.S." close up; those in "3.5" and the commas in "1,000" belong to the number.
_ABBREVIATING_DOT = re.compile(r"(?<=\b[^\W\d])\.(?=[^\W\d]\b)")
_INNER_MARK = re.compile(r"(?<=\w)'(?=\w)|(?<=\d)[.,](?=\d)|[$£€¥](?=\d)|(?<=\d)%")
_OPENING_MARKS = re.compile(r"^[\W_]+\s")
_LATIN_ACCENTS = re.compile(r"(?<=[A-Za-z])[\u0300-\u036f]+")


class Answer(Frozen):
    text: str
    credit: Credit = Credit()


class Slip(Frozen):
    number: int
    text: str
    author: Seat | None
    """None on the card's own slip."""
    real: bool
    """It is the card's own slip, or a player's that says the same."""

    def is_twin_of(self, other: "Slip") -> bool:
        if self.real or other.real:
            return self.real and other.real
        return identity(self.text) == identity(other.text)


Ballot = tuple[Slip, ...]


def set_alike(text: str) -> str:
    """Capitals, with no accents, punctuation or leading article to tell writers apart."""
    text = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFKD", text.replace("’", "'")))
    # The article goes before hyphens become spaces: the A of "A-list" is none.
    text = " ".join(without_article(_OPENING_MARKS.sub("", text).split()))
    text = _ABBREVIATING_DOT.sub("", text).replace("&", " and ")
    kept = {mark.start() for mark in _INNER_MARK.finditer(text)}
    spaced = "".join(char if at in kept or _spells(char) else " " for at, char in enumerate(text))
    return unicodedata.normalize("NFC", " ".join(spaced.split()).upper())


def _spells(char: str) -> bool:
    is_emoji_selector = char == "\N{VARIATION SELECTOR-16}"
    return unicodedata.category(char)[0] in "LNM" and not is_emoji_selector


def make_ballot(headline: Headline, answers: Mapping[Seat, Answer], chance: Chance) -> Ballot:
    # Sorted first, so that the order in which answers came in leaves no trace.
    written: list[tuple[Seat | None, str]] = [(None, headline.answer)]
    written += [(seat, answers[seat].text) for seat in sorted(answers)]
    true_forms = {identity(set_alike(form)) for form in (headline.answer, *headline.also)}
    spellings: dict[str, str] = {}
    slips = []
    for number, (author, text) in enumerate(chance.shuffled(written), start=1):
        printed = set_alike(text)
        key = identity(printed)
        real = key in true_forms or headline.is_answer(text)
        printed = spellings.setdefault(key, printed)
        slips.append(Slip(number=number, text=printed, author=author, real=real))
    return tuple(slips)


def may_vote_for(seat: Seat, slip: Slip, ballot: Ballot) -> bool:
    return slip.author != seat or any(
        other is not slip and other.is_twin_of(slip) for other in ballot
    )


def taken_in_by(author: Seat, ballot: Ballot, votes: Mapping[Seat, int]) -> tuple[Seat, ...]:
    """The other players who voted for this author's slip, or for one identical to it."""
    own = next((slip for slip in ballot if slip.author == author), None)
    return tuple(
        voter
        for voter, number in sorted(votes.items())
        if own and voter != author and ballot[number - 1].is_twin_of(own)
    )
