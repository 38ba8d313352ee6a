"""Which headline each bot plays: the model's best, or else one from the phrasebook."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from stoppress.bots.acrostics.affinity import affinities
from stoppress.bots.acrostics.asking import Assignment
from stoppress.bots.acrostics.assembly import assemble
from stoppress.bots.acrostics.drafts import Draft, weigh
from stoppress.bots.turn import BotTurn, Written
from stoppress.games.base import Credit, Level
from stoppress.games.headlines.cards import Brief
from stoppress.games.sameness import identity
from stoppress.language import initials

_ASSEMBLIES = 3
_ASSEMBLED = 8
_BEAT_WORTH = 5.0
_ECHO_COST = 4.0


@dataclass
class Notebook:
    """One bot's work in progress."""

    job: Assignment
    level: Level
    drafts: list[Draft] = field(default_factory=list)
    credit: Credit = field(default_factory=Credit)
    trouble: str = "The model did not answer in time."

    @property
    def sound(self) -> list[Draft]:
        return [draft for draft in self.drafts if draft.sound]


def choose_each(
    notebooks: Sequence[Notebook], turn: BotTurn, taken: Collection[str]
) -> list[Written]:
    """Each bot plays from its own drafts, or failing that from a colleague's spares."""
    filed: list[Written] = []
    for notebook in notebooks:
        played = [*taken, *(written.text for written in filed)]
        for source in (notebook, *notebooks):
            if drafts := _unplayed(source.sound, played, notebook.job.brief):
                filed.append(Written(_choose(drafts, notebook, played, turn), source.credit))
                break
        else:
            text = _assembled(notebook, played, turn)
            filed.append(
                Written(text, Credit(origin="fallback"), notebook.trouble if turn.model else "")
            )
    return filed


def _unplayed(drafts: Sequence[Draft], played: Sequence[str], brief: Brief) -> list[Draft]:
    keys = {identity(initials.without_prefix(text, brief), brief.language) for text in played}
    return [draft for draft in drafts if identity(draft.text, brief.language) not in keys]


def _choose(
    drafts: Sequence[Draft], notebook: Notebook, played: Sequence[str], turn: BotTurn
) -> str:
    """The best, leaning to the bot's own beat and away from words that are already on the table."""
    drafts = [draft for draft in drafts if not _is_near_copy(draft.text, played)] or drafts
    if notebook.level == "easy":
        return turn.rng.choice(drafts).text
    texts = [draft.text for draft in drafts]
    on_beat = affinities(texts, notebook.job.persona.beat, notebook.job.brief.language)
    heard = {word for text in played for word in text.lower().split()}

    def appeal(draft: Draft) -> float:
        echoes = len(heard.intersection(draft.text.lower().split()))
        return draft.merit + _BEAT_WORTH * on_beat[draft.text] - _ECHO_COST * echoes

    return max(drafts, key=appeal).text


def _is_near_copy(text: str, played: Sequence[str]) -> bool:
    own = set(text.lower().split())
    return any(2 * len(own.intersection(other.lower().split())) > len(own) for other in played)


def _assembled(notebook: Notebook, played: Sequence[str], turn: BotTurn) -> str:
    brief = notebook.job.brief
    subject = brief.theme or f"{brief.prefix} {notebook.job.persona.beat}"
    spare: list[Draft] = []
    for _ in range(_ASSEMBLIES):
        texts = dict.fromkeys(assemble(brief, subject, turn.rng) for _ in range(_ASSEMBLED))
        drafts = [weigh(text, brief, family=turn.family) for text in texts]
        spare += _unplayed(drafts, played, brief)
        if sound := [draft for draft in spare if draft.sound]:
            return _choose(sound, notebook, played, turn)
    return max(spare or drafts, key=lambda draft: (not draft.fault, draft.merit)).text
