"""The numbered slips: how they are set, who may vote for which, and whom a vote pays."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from stoppress.games.base import Credit, Frozen, Seat
from stoppress.games.chance import Chance
from stoppress.games.sameness import identity, without_article
from stoppress.games.tabloid.cards import Headline

# Dots in "U.S." close up; those in "3.5" and the commas in "1,000" belong to the number.
_ABBREVIATING_DOT = re.compile(r"(?<=\b[^\W\d])\.(?=[^\W\d]\b)")
_INNER_MARK = re.compile(
    r"(?<=\w)'(?=\w)|(?<=\d)[.,:/-](?=\d)|(?<![^\s$£€¥])[.-](?=\d)|[$£€¥](?=[.-]?\d)|(?<=\d)%"
)
_PLAIN_MARKS = str.maketrans("‘´`ʼʻʹ′‛−–", "''''''''--")
_FRACTION = re.compile("[¼-¾⅐-⅞]")
_OPENING_MARKS = re.compile(r"^[\W_]+\s")
_LATIN_ACCENTS = re.compile(r"(?<=[A-Za-z])[\u0300-\u036f]+")


class Finding(Frozen):
    """What the referee made of an answer. The move carries it, so the rules need no dictionary."""

    real: bool
    keys: tuple[str, ...]
    """One for each way to read it. Answers that share a key say the same."""
    misspelt: bool = False


class Answer(Frozen):
    text: str
    credit: Credit = Credit()
    finding: Finding | None = None


class Slip(Frozen):
    number: int
    text: str
    author: Seat | None
    """None on the card's own slip."""
    real: bool
    """It is the card's own slip, or a player's that says the same."""
    same_as: int | None = None
    """The number of the slip whose wording it is printed in. Older ballots do not say."""

    def is_twin_of(self, other: "Slip") -> bool:
        if self.real or other.real:
            return self.real and other.real
        if self.same_as and other.same_as:
            return self.same_as == other.same_as
        return identity(self.text) == identity(other.text)


Ballot = tuple[Slip, ...]


@lru_cache(maxsize=8192)  # every lie is compared with each form of the answer
def set_alike(text: str) -> str:
    """Capitals, with no accents, punctuation or leading article to tell writers apart."""
    text = _FRACTION.sub(lambda part: " " + unicodedata.normalize("NFKD", part[0]), text)
    return _in_capitals(text.replace("\N{FRACTION SLASH}", "/").translate(_PLAIN_MARKS))


def _in_capitals(text: str) -> str:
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
    texts = dict(enumerate(chance.shuffled(written), start=1))
    findings = _findings(headline, answers)
    card = next(number for number, (author, _) in texts.items() if author is None)
    same_as = {card: card} | _twins(
        {number: findings[author] for number, (author, _) in texts.items() if author is not None},
        card,
    )
    return tuple(
        Slip(
            number=number,
            text=set_alike(texts[same_as[number]][1]),
            author=author,
            real=same_as[number] == card,
            same_as=same_as[number],
        )
        for number, (author, _) in texts.items()
    )


def _findings(headline: Headline, answers: Mapping[Seat, Answer]) -> dict[Seat, Finding]:
    """The referee's. A round from a log that lacks them goes by the letters alone, as it did."""
    found = {seat: answer.finding for seat, answer in answers.items() if answer.finding}
    if len(found) == len(answers):
        return found
    true_forms = {identity(_in_capitals(form)) for form in (headline.answer, *headline.also)}
    keys = {seat: identity(_in_capitals(answer.text)) for seat, answer in answers.items()}
    return {
        seat: Finding(real=key in true_forms or headline.is_answer(answers[seat].text), keys=(key,))
        for seat, key in keys.items()
    }


def _twins(findings: Mapping[int, Finding], card: int) -> dict[int, int]:
    """For each slip, the first that says the same.

    The well spelt go first, so that "camal" joins "camel" or "canal" and never joins the two.
    """
    same_as = {}
    firsts: dict[int, set[str]] = {}
    for number, finding in sorted(findings.items(), key=lambda item: item[1].misspelt):
        twins = (first for first, keys in firsts.items() if keys.intersection(finding.keys))
        same_as[number] = card if finding.real else next(twins, number)
        if same_as[number] == number:
            firsts[number] = set(finding.keys)
    return same_as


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
