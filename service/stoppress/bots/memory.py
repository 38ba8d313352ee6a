"""What a table's bots have seen on its ballots, so that one joke does not fool them all night."""

from collections import deque
from collections.abc import Iterable

from stoppress.bots.slips import stems

_SLIPS_REMEMBERED = 80


class Memory:
    """Holds only what everyone at the table was shown."""

    def __init__(self) -> None:
        self._seen: deque[tuple[str, frozenset[str]]] = deque(maxlen=_SLIPS_REMEMBERED)

    def note(self, headline: str, slips: Iterable[str]) -> None:
        seen = ((headline, _gist(slip)) for slip in slips)
        self._seen.extend([each for each in seen if each not in self._seen])

    def familiarity(self, headline: str, slip: str) -> float:
        """From 0 to 1: how much the slip shares with the likest one under another headline."""
        gist = _gist(slip)
        earlier = (other for under, other in self._seen if under != headline and other & gist)
        return max((len(gist & other) / len(gist | other) for other in earlier), default=0.0)


def _gist(slip: str) -> frozenset[str]:
    return frozenset(stem for stem in stems(slip) if not stem.isdigit())
