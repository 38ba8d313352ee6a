"""The files in examples/, as texts for the model to learn."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from random import Random

from stoppress.bots import taught
from stoppress.bots.prompts import Prompts
from stoppress.decks.tabloid import shipped_deck
from stoppress.games.base import Language
from stoppress.games.headlines.cards import Brief
from stoppress.games.sameness import identity

EXAMPLES = Path(__file__).parent / "examples"
GRADERS_SHARE = 5
"""One row in this many is the grader's, so that it shares no example with the bots."""

_PROMPTS = Prompts()
_LANGUAGES: tuple[Language, ...] = ("en", "es")
_FAULTS = (taught.DULL, taught.SENSELESS, taught.BROKEN, taught.OFF_THEME)
_COLUMNS = (taught.GOOD, *_FAULTS, taught.WITTY)
_KIND_WEIGHT = 1.5
_REMARK_WEIGHT = 0.6
_REMINDER_WEIGHT = 0.15
"""Of the writing in a drill: enough that it is not forgotten."""

Row = Sequence[str]
Marked = Iterable[tuple[str, str]]
"""Lines, each with its kind."""
Text = tuple[tuple[str, float], ...]
"""Pieces in order, each with the weight of its tokens in the loss."""


@dataclass(frozen=True)
class Lesson:
    """Texts that open alike, so that the opening is read once for all of them."""

    key: str
    """By which a checkpoint knows that it has been learnt."""
    texts: Sequence[Text]
    comes_first: bool = False
    """Chosen before the rest when a run has no time for all."""

    def as_drill(self, rng: Random) -> "Lesson":
        """One line of each kind, for the sake of its mark."""
        by_kind = {kind_of(text): text for text in rng.sample(self.texts, len(self.texts))}
        marked = (text for kind, text in by_kind.items() if kind)
        texts = [(head, (line, w * _REMINDER_WEIGHT), mark) for head, (line, w), mark in marked]
        return replace(self, texts=texts)


def kind_of(text: Text) -> str:
    """Empty if it ends in no mark."""
    return ending if (ending := text[-1][0]) in taught.KINDS else ""


def lessons(adapter: str, rng: Random, only: str = "*") -> list[Lesson]:
    """The player learns to write and to mark. The grader learns only to mark."""
    writes = adapter == taught.PLAYER
    read = partial(rows, for_player=writes, only=only)
    cards = read("lies-*.txt")
    found = [_lie_lesson(card, rng.choice(cards), writes, rng) for card in cards]
    found += [_marked_lies(row, writes) for row in read("marked-lies*.txt")]
    found += [_beat_lesson(row) for row in read("beats*.txt") if writes]
    for language in _LANGUAGES:
        marked = read(f"marked-{language}-*.txt")
        found += [_marked_headlines(row, language, writes) for row in marked]
        rounds = read(f"rounds-{language}-*.txt")
        found += [_round_lesson(row, rng.choice(rounds), language, writes, rng) for row in rounds]
    return found


def rows(pattern: str, for_player: bool, only: str = "*") -> list[Row]:
    return [
        [cell.strip() for cell in line.split("|")]
        for path in sorted(EXAMPLES.glob(pattern))
        if path.match(only)
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines())
        if not line.startswith("#") and _is_players(path, number) == for_player
    ]


def _is_players(file: Path, line: int) -> bool:
    return not file.stem.endswith("-grader") and bool(line % GRADERS_SHARE)


def _lie_lesson(card: Row, other: Row, writes: bool, rng: Random) -> Lesson:
    headline, answer, good, dull, senseless, broken = card
    lies = good.split("; ")
    faults = [(dull, taught.DULL), (senseless, taught.SENSELESS), (broken, taught.BROKEN)]
    if other is not card:
        faults.append((rng.choice(other[2].split("; ")), taught.SENSELESS))
    if writes:
        marked = [(answer, taught.REAL), *((lie, taught.WITTY) for lie in lies)]
        return _lies(headline, marked, rng.sample(faults, 3))
    return _lies(headline, [], [*faults, *((lie, taught.WITTY) for lie in rng.sample(lies, 3))])


def _beat_lesson(row: Row) -> Lesson:
    """With no marks: all are good, so marks would teach that any lie on a cue is."""
    headline, cell = row
    cued = (each.split(": ", 1) for each in cell.split("; "))
    texts = [text for cue, lie in cued for text in _lies(headline, [(lie, "")], [], cue).texts]
    return Lesson("|".join(row), texts)


def _lies(headline: str, to_write: Marked, to_mark: Marked, cue: str = "") -> Lesson:
    opening = taught.lie_opening(_PROMPTS, headline, cue)
    texts = [
        _marked(opening, lie, kind, weight)
        for lies, weight in ((to_write, 1.0), (to_mark, 0.0))
        for lie, kind in lies
        if identity(lie) not in _shipped_answers()
    ]
    return Lesson(headline, texts)


def _round_lesson(row: Row, other: Row, language: Language, writes: bool, rng: Random) -> Lesson:
    theme, prefix, _, *jokes, dull, muddle, salad, off_theme, remark = row
    brief = Brief(theme=theme, prefix=prefix, language=language)
    if theme and other[0] not in ("", theme) and rng.random() < 1 / 3:
        off_theme = other[6]  # or else only jokes would be off the theme
    faults = [(dull, taught.DULL), (muddle, taught.SENSELESS), (salad, taught.BROKEN)]
    faults += [(off_theme, taught.OFF_THEME)] * bool(off_theme)
    if writes:
        faults = rng.sample(faults, 3 if language == "en" else 2)
    texts = [_headline(brief, line, kind) for line, kind in faults]
    best_first = zip(jokes[: 2 + writes], (taught.WITTY, taught.GOOD, taught.GOOD), strict=False)
    texts += [_headline(brief, joke, kind, float(writes)) for joke, kind in best_first]
    if writes and remark:
        asking = taught.remark_opening(_PROMPTS, brief, jokes[0])
        texts.append(((asking, 0), (f" {remark}\n", _REMARK_WEIGHT)))
    return Lesson(jokes[0], texts)


def _marked_lies(row: Row, writes: bool) -> Lesson:
    asked, *cells = row
    headline, _, cue = asked.partition(" @")
    cue, marked = cue * writes, _listed(cells)
    to_copy = _best_kind(marked)
    to_write = [(lie, kind) for lie, kind in marked if writes and kind == to_copy]
    to_mark = [each for each in marked if each not in to_write]
    texts = _lies(headline, to_write, to_mark, cue).texts
    return Lesson("|".join(row), texts, comes_first=True)


def _marked_headlines(row: Row, language: Language, writes: bool) -> Lesson:
    theme, prefix, *cells = row
    brief = Brief(theme=theme, prefix=prefix, language=language)
    marked = _listed(cells)
    to_copy = _best_kind(marked)
    texts = [_headline(brief, line, k, float(writes and k == to_copy)) for line, k in marked]
    return Lesson("|".join(row), texts, comes_first=True)


def _listed(cells: Row) -> list[tuple[str, str]]:
    """The lines in cells that each hold those of one kind."""
    kinds = zip(cells, _COLUMNS, strict=False)
    return [(line, kind) for cell, kind in kinds for line in cell.split("; ") if line]


def _best_kind(marked: Marked) -> str:
    return taught.WITTY if taught.WITTY in dict(marked).values() else taught.GOOD


def _headline(brief: Brief, line: str, kind: str, weight: float = 0) -> Text:
    opening, own = taught.split_headline(_PROMPTS, brief, line)
    return _marked(opening, own, kind, weight)


def _marked(opening: str, line: str, kind: str, weight: float) -> Text:
    return (opening, 0), (f" {line}{taught.MARK}", weight), (kind, _KIND_WEIGHT)


@cache
def _shipped_answers() -> set[str]:
    """Left out wherever they occur by chance, so that no bot can have learnt a truth."""
    headlines = shipped_deck().headlines
    return {identity(form) for each in headlines for form in (each.answer, *each.also)}
