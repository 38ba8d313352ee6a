"""Drawing drafts from a taught model for as long as nobody is kept waiting."""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from stoppress.bots.turn import BotTurn
from stoppress.models.llm import LanguageModel, ModelUnavailable, Reply, Request

_EXTRA_DRAWS = 2
"""Beyond those wanted, when there is still not a line for everyone."""
_SPARE_SAMPLES = 2


async def draw(
    model: LanguageModel,
    requests: Sequence[Request],
    read: Callable[[Reply], int],
    turn: BotTurn,
    *,
    draws: int,
    needed: int,
) -> str:
    """Sends the requests in turn. `read` takes each reply, and counts the usable drafts so far.

    Returns why the model failed, if it did.
    """
    deadline, usable = time.monotonic() + turn.seconds, 0
    for drawn in range(draws + _EXTRA_DRAWS):
        enough = usable >= needed
        if enough and (drawn >= draws or turn.people_done.is_set()):
            break
        request = requests[drawn % len(requests)]
        fewest = 0 if enough else needed - usable + _SPARE_SAMPLES
        seeded = replace(request, seed=turn.rng.getrandbits(31), fewest=fewest)
        asking = asyncio.ensure_future(model.generate(seeded, seconds=deadline - time.monotonic()))
        try:
            if enough and not await _before(asking, turn.people_done):
                break
            reply = await asking
        except ModelUnavailable as error:
            return str(error)
        finally:
            asking.cancel()
        usable = await asyncio.to_thread(read, reply)
    return ""


async def _before(work: asyncio.Future[Reply], event: asyncio.Event) -> bool:
    waiting: asyncio.Future[Any] = asyncio.create_task(event.wait())
    try:
        await asyncio.wait([work, waiting], return_when=asyncio.FIRST_COMPLETED)
    finally:
        waiting.cancel()
    return work.done()
