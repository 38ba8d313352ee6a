"""What a host is shown of their own file before play."""

from typing import Literal

from stoppress.decks.tabloid import MAX_TEXT_LENGTH, one_line
from stoppress.games.base import Frozen


class LeftOut(Frozen):
    """A line, or a part of one, that is not played. Its text may hold another card's answer."""

    where: str
    text: str
    reason: str
    words: tuple[str, ...] = ()
    """Those that the host would have to allow, where the family filter is the reason."""

    @classmethod
    def of(cls, where: str, text: str, reason: str) -> "LeftOut":
        return cls(where=where, text=one_line(text[:MAX_TEXT_LENGTH]), reason=reason)

    @classmethod
    def stopped(cls, where: str, text: str, words: tuple[str, ...]) -> "LeftOut":
        named = ", ".join(f"“{word}”" for word in words) or "grim news"
        return cls(where=where, text=text, reason=f"the family filter stops {named}", words=words)


class CardRead(Frozen):
    where: str
    kind: Literal["story", "theme", "prefix"]
    text: str
    answer: str = ""
    """A secret from a host who is playing, until they ask."""
    category: str = ""


class Account(Frozen):
    label: str
    cards: tuple[CardRead, ...]
    left_out: tuple[LeftOut, ...]

    def without_answers(self) -> "Account":
        return self.but(
            cards=tuple(card.but(answer="") for card in self.cards),
            left_out=tuple(line.but(text="") for line in self.left_out),
        )


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
