"""The model's bill: a cap on calls in flight that rooms share fairly, and token budgets."""

import asyncio
import itertools
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime

from stoppress.models import metrics
from stoppress.models.failures import CallFailed
from stoppress.models.llm import Abilities, LanguageModel, ModelUnavailable, Reply, Request
from stoppress.models.protocol import estimate_tokens, prompt_text

_ROOMS_IN_A_CROWD = 2
_BUSY = "The model is too busy with other work."


class OverBudget(ModelUnavailable):
    """A token budget is spent."""


def _utc_today() -> date:
    return datetime.now(UTC).date()


class Budget:
    """A limit of 0 is no cap. A call reserves its likely cost as it starts, and settles after."""

    def __init__(
        self,
        calls_in_flight: int = 4,
        room_tokens: int = 0,
        day_tokens: int = 0,
        *,
        on_spend: Callable[[str, int], None] | None = None,
        today: Callable[[], date] = _utc_today,
    ) -> None:
        """`on_spend(code, tokens)` runs on the event loop after each call, and must not block."""
        if min(calls_in_flight, room_tokens, day_tokens) < 0:
            raise ValueError("A budget cannot be negative. Use 0 for no cap.")
        self.room_tokens = room_tokens
        self.day_tokens = day_tokens
        self.on_spend = on_spend
        self._today = today
        self._queues: dict[str, _FairQueue] = defaultdict(lambda: _FairQueue(calls_in_flight))
        self._reserved: Counter[str] = Counter()
        self._by_room: Counter[str] = Counter()
        self._by_day: Counter[date] = Counter()

    def for_room(self, code: str, model: LanguageModel, *, billed: bool = True) -> LanguageModel:
        """The model as one room may use it. One that is not billed only has to take its turn."""
        return _RoomModel(self, code, model, billed)

    def spent(self, code: str) -> int:
        return self._by_room[code]

    @property
    def spent_today(self) -> int:
        """Since midnight UTC."""
        return self._by_day[self._today()]

    def set_spent(self, code: str, tokens: int) -> None:
        """Take up a total that was stored, or that other workers have added to."""
        self._by_room[code] = tokens

    def set_spent_today(self, tokens: int) -> None:
        self._by_day = Counter({self._today(): tokens})

    def forget(self, code: str) -> None:
        """Drop the total of a room that has left memory."""
        del self._by_room[code]

    async def generate(
        self, code: str, model: LanguageModel, request: Request, seconds: float, billed: bool = True
    ) -> Reply:
        """Ask on a room's account, in its turn."""
        deadline = time.monotonic() + seconds
        if billed:
            self._check(code, Counter())
        # Each model has its own queue, so that a slow one keeps nobody from a fast one.
        queue = self._queues[model.name]
        if request.fewest is not None and len(queue.rooms() - {code}) >= _ROOMS_IN_A_CROWD:
            if not request.fewest:
                raise ModelUnavailable(_BUSY)
            request = replace(request, n=min(request.n, request.fewest))
        async with queue.turn(code, seconds):
            left = deadline - time.monotonic()
            if billed:
                return await self._bill(code, model, request, left)
            return await model.generate(request, seconds=left)

    async def _bill(
        self, code: str, model: LanguageModel, request: Request, seconds: float
    ) -> Reply:
        """A call that is cancelled is billed by the server all the same, so its reserve stands."""
        self._check(code, self._reserved)
        cost = reserve = estimate_tokens(prompt_text(request)) + request.n * request.max_tokens
        self._reserved[code] += reserve
        try:
            reply = await model.generate(request, seconds=seconds)
        except ModelUnavailable as failure:
            cost = failure.tokens if isinstance(failure, CallFailed) else 0
            raise
        else:
            cost = reply.tokens
            return reply
        finally:
            self._reserved -= Counter({code: reserve})
            self._charge(code, cost)

    def _check(self, code: str, reserved: Counter[str]) -> None:
        if 0 < self.day_tokens <= self.spent_today + reserved.total():
            words = f"Today's budget of {self.day_tokens:,} tokens is spent, until midnight UTC."
        elif 0 < self.room_tokens <= self.spent(code) + reserved[code]:
            words = f"This room's budget of {self.room_tokens:,} tokens is spent."
        else:
            return
        metrics.FAILURES.labels("budget").inc()
        raise OverBudget(words)

    def _charge(self, code: str, tokens: int) -> None:
        if tokens:
            self._by_room[code] += tokens
            self.set_spent_today(self.spent_today + tokens)
            if self.on_spend:
                self.on_spend(code, tokens)


@dataclass(frozen=True)
class _RoomModel:
    budget: Budget
    code: str
    model: LanguageModel
    billed: bool

    @property
    def name(self) -> str:
        return self.model.name

    @property
    def abilities(self) -> Abilities:
        return self.model.abilities

    async def generate(self, request: Request, *, seconds: float) -> Reply:
        return await self.budget.generate(self.code, self.model, request, seconds, self.billed)


@dataclass(eq=False)
class _Ticket:
    code: str
    called: asyncio.Event


class _FairQueue:
    """A free place goes to the room with fewest calls in flight, then to the longest unserved."""

    def __init__(self, places: int) -> None:
        self._places = places
        self._waiting: list[_Ticket] = []
        self._flying: Counter[str] = Counter()
        self._last_served: dict[str, int] = {}
        self._clock = itertools.count(1)

    def rooms(self) -> set[str]:
        """Those with a call in flight or waiting."""
        return {*self._flying, *(ticket.code for ticket in self._waiting)}

    @asynccontextmanager
    async def turn(self, code: str, seconds: float) -> AsyncIterator[None]:
        ticket = _Ticket(code, asyncio.Event())
        self._waiting.append(ticket)
        self._call_next()
        try:
            await self._wait(ticket, seconds)
            yield
        finally:
            self._leave(ticket)

    async def _wait(self, ticket: _Ticket, seconds: float) -> None:
        try:
            async with asyncio.timeout(seconds):
                await ticket.called.wait()
        except TimeoutError:
            metrics.FAILURES.labels("busy").inc()
            raise ModelUnavailable(_BUSY) from None

    def _leave(self, ticket: _Ticket) -> None:
        code = ticket.code
        if ticket.called.is_set():
            self._flying -= Counter([code])
        else:
            self._waiting.remove(ticket)
        if not self._flying[code] and all(other.code != code for other in self._waiting):
            self._last_served.pop(code, None)
        self._call_next()

    def _call_next(self) -> None:
        while self._waiting and not 0 < self._places <= self._flying.total():
            ticket = min(self._waiting, key=self._claim)
            self._waiting.remove(ticket)
            self._flying[ticket.code] += 1
            self._last_served[ticket.code] = next(self._clock)
            ticket.called.set()

    def _claim(self, ticket: _Ticket) -> tuple[int, int]:
        return self._flying[ticket.code], self._last_served.get(ticket.code, 0)
