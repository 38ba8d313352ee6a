import asyncio
from datetime import date

import pytest

from stoppress.models.budget import Budget, OverBudget
from stoppress.models.failures import CallFailed
from stoppress.models.llm import Abilities, ModelUnavailable, Reply, Request, Sample


class Meter:
    """Charges ten tokens a call, and answers when its gate is open."""

    name = "meter"
    abilities = Abilities()

    def __init__(self):
        self.gate = asyncio.Event()
        self.gate.set()
        self.asked = []

    async def generate(self, request, *, seconds):
        self.asked.append(request.prompt)
        await self.gate.wait()
        await asyncio.sleep(0)
        return Reply((Sample("x"),), tokens=10)


def ask(budget, code, model, seconds=5):
    return budget.for_room(code, model).generate(Request(code), seconds=seconds)


async def test_a_greedy_room_does_not_keep_the_others_waiting():
    budget, model = Budget(1), Meter()
    await asyncio.gather(*(ask(budget, code, model) for code in "AAAABBC"))
    assert "".join(model.asked) == "ABCABAA"


@pytest.mark.parametrize(("ahead", "served"), [("AAB", True), ("BBB", True), ("BC", False)])
async def test_optional_work_is_refused_only_behind_a_crowd_of_other_rooms(ahead, served):
    budget, model = Budget(1), Meter()
    extra = budget.for_room("A", model).generate(Request("extra", fewest=0), seconds=5)
    calls = [*(ask(budget, code, model) for code in ahead), extra, ask(budget, "A", model)]
    *_, optional, needed = await asyncio.gather(*calls, return_exceptions=True)
    assert isinstance(optional, Reply if served else ModelUnavailable)
    assert isinstance(needed, Reply)


@pytest.mark.parametrize(("ahead", "samples"), [("B", 12), ("BC", 5)])
async def test_a_draw_is_cut_to_the_fewest_that_will_do_behind_a_crowd(ahead, samples):
    class Sampler(Meter):
        async def generate(self, request, *, seconds):
            reply = await super().generate(request, seconds=seconds)
            return Reply(reply.samples * request.n)

    budget, model = Budget(1), Sampler()
    draw = budget.for_room("A", model).generate(Request("draw", n=12, fewest=5), seconds=5)
    *_, reply = await asyncio.gather(*(ask(budget, code, model) for code in ahead), draw)
    assert len(reply.samples) == samples


async def test_the_cap_holds_and_waiting_counts_against_the_deadline():
    budget, model = Budget(2), Meter()
    model.gate.clear()
    flying = [asyncio.create_task(ask(budget, code, model)) for code in "ABC"]
    await asyncio.sleep(0)
    with pytest.raises(ModelUnavailable, match="busy"):
        await ask(budget, "D", model, seconds=0.01)
    assert model.asked == ["A", "B"]
    for task in flying:
        task.cancel()
    await asyncio.wait(flying)
    model.gate.set()
    assert (await ask(budget, "E", model)).tokens == 10  # no place was lost


async def test_a_spent_room_is_refused_even_for_calls_already_queued():
    spending, model = [], Meter()
    budget = Budget(1, room_tokens=20, on_spend=lambda *spent: spending.append(spent))
    results = await asyncio.gather(*(ask(budget, c, model) for c in "AAAB"), return_exceptions=True)
    assert [isinstance(result, OverBudget) for result in results] == [False, False, True, False]
    assert sorted(spending) == [("A", 10), ("A", 10), ("B", 10)]
    assert (budget.spent("A"), budget.spent_today) == (20, 30)


async def test_stored_totals_count_and_the_day_starts_afresh():
    days = [date(2030, 1, 1)]
    budget, model = Budget(0, 50, 100, today=lambda: days[-1]), Meter()
    budget.set_spent("A", 50)
    budget.set_spent_today(100)
    with pytest.raises(OverBudget, match="Today"):
        await ask(budget, "B", model)
    days.append(date(2030, 1, 2))
    await ask(budget, "B", model)
    with pytest.raises(OverBudget, match="room"):
        await ask(budget, "A", model)
    budget.forget("A")
    assert budget.spent("A") == 0


async def test_zero_is_no_cap_and_less_is_an_error():
    budget, model = Budget(0, 0, 0), Meter()
    await asyncio.gather(*(ask(budget, "A", model) for _ in range(50)))
    assert budget.spent("A") == 500
    with pytest.raises(ValueError, match="negative"):
        Budget(room_tokens=-1)


async def test_useless_replies_are_paid_for():
    class Babbler(Meter):
        async def generate(self, request, *, seconds):
            failure = CallFailed("nonsense")
            failure.tokens = 7
            raise failure

    budget = Budget()
    with pytest.raises(CallFailed):
        await ask(budget, "A", Babbler())
    assert budget.spent("A") == 7


async def test_a_cancelled_call_is_paid_for_and_calls_in_flight_count():
    model, budget = Meter(), Budget(0, room_tokens=60)
    model.gate.clear()
    calls = [asyncio.create_task(ask(budget, "A", model)) for _ in range(5)]
    await asyncio.sleep(0)
    for call in calls:
        call.cancel()
    await asyncio.gather(*calls, return_exceptions=True)
    assert (len(model.asked), budget.spent("A")) == (2, 66)
    with pytest.raises(OverBudget):
        await ask(budget, "A", model)


async def test_a_model_that_is_not_billed_is_neither_counted_nor_stopped():
    budget = Budget(room_tokens=5)
    budget.set_spent("A", 5)
    reply = await budget.for_room("A", Meter(), billed=False).generate(Request("A"), seconds=5)
    assert (reply.tokens, budget.spent("A")) == (10, 5)
