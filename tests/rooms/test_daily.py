"""The daily, categories, and the cards that a device is told it has seen."""

import json
from datetime import date, timedelta

import pytest

from stoppress.decks.headlines import load_theme_deck
from stoppress.decks.own import OwnStories
from stoppress.decks.tabloid import deal, is_fit, shipped_deck
from stoppress.games.daily import DAILY_ROUNDS, highest
from stoppress.games.headlines.cards import Card
from stoppress.games.tabloid.cards import Headline
from stoppress.headless import play_game
from stoppress.language.family import Filter
from tests.party import play_until

DAY = date(2027, 2, 28)
DAILY = {"daily": True, "date": str(DAY)}
ROUNDS = range(1, DAILY_ROUNDS + 1)
SHIPPED = OwnStories(cards=shipped_deck().cards)
TODAYS = [SHIPPED.daily(DAY, round).key for round in ROUNDS]
OWN = [
    {"text": "Aunt wins prize for ___", "answer": "yodelling", "category": "Family"},
    {"text": "Uncle marries ___", "answer": "a juggler", "category": "family"},
    {"text": "Boss hides ___ in drawer", "answer": "a trout", "category": "Work"},
    {"text": "Vicar shouts ___ at choir", "answer": "fuck", "category": "Rude"},
]


def numbered(size):
    headlines = [Headline(text=f"Story {n} is about ___", answer="owls") for n in range(size)]
    return OwnStories(cards=deal(headlines))


async def upload(host, headlines=OWN):
    deck = json.dumps({"cards": [{"headlines": headlines}]})
    response = await host.request("PUT", "/deck?filename=ours.json", content=deck)
    assert response.status_code == 200, response.text
    return response.json()


@pytest.mark.parametrize("size", [5, 7, 360, 500, 503, 620])
def test_a_headline_returns_as_late_as_the_deck_allows(size):
    deck, last, gaps = numbered(size), {}, []
    for day in range(400):
        for round in ROUNDS:
            text = deck.daily(DAY + timedelta(day), round).text
            gaps += [day - last[text]] if text in last else []
            last[text] = day
    assert (len(last), min(gaps)) == (size, size // DAILY_ROUNDS)


def test_the_order_of_a_decks_files_does_not_change_the_daily():
    backwards = OwnStories(cards=SHIPPED.cards[::-1])
    assert [backwards.daily(DAY, round).key for round in ROUNDS] == TODAYS


def test_every_shipped_headline_is_fit_for_a_daily():
    assert [h.text for h in SHIPPED.headlines if not is_fit(h, Filter("en"))] == []


@pytest.mark.parametrize(("language", "days"), [("en", 100), ("es", 28)])
def test_a_theme_rests_and_returns_with_other_letters(language, days):
    deck = load_theme_deck(language)
    cards = [deck.daily(DAY + timedelta(day), round) for day in range(200) for round in ROUNDS]
    assert len(set(cards)) == len(cards)
    assert len({card.text for card in cards[: days * DAILY_ROUNDS]}) == days * DAILY_ROUNDS


def test_a_tie_shares_the_win():
    assert highest({0: 3, 1: 5, 2: 5}) == (1, 2)


@pytest.mark.parametrize(("seed", "bots"), [(1, 2), (2, 8)])
async def test_any_table_plays_the_days_five_and_the_best_score_wins(seed, bots):
    options = {**DAILY, "length": "short", "family_filter": bots == 2}
    played = await play_game("tabloid", ["none"] * bots, seed, options=options)
    assert [state.phase.headline.key for state in played.reveals] == TODAYS
    assert played.winners == highest(played.scores)


@pytest.mark.parametrize(("language", "bots"), [("en", 3), ("es", 4)])
async def test_headlines_has_five_cards_in_the_rooms_language(language, bots):
    options = {**DAILY, "language": language, "chips": 1, "standing_editor": True}
    played = await play_game("headlines", ["none"] * bots, bots, options=options)
    deck = load_theme_deck(language)
    cards = [state.phase.card for state in played.reveals]
    assert cards == [deck.daily(DAY, round) for round in ROUNDS]
    assert len({card.text for card in cards} & {*deck.themes, *deck.prefixes}) == DAILY_ROUNDS
    assert played.winners == highest(played.scores)


async def test_a_daily_ignores_what_was_seen_takes_no_skip_and_is_the_same_again(house):
    server = await house()
    host = await server.create(bots=2, seen=TODAYS[:3], **DAILY)
    live = server.service.hub.rooms[host.code]
    ahead = live.next_round().state.phase.headline.text
    view = await host.act("start")
    assert (view["headline"], view["rounds"], "skip" in view["can"]) == (ahead, 5, False)
    assert await host.refused("skip") == "no_skipping"
    view = await play_until([host])
    assert (view["round"], view["seen"]) == (5, TODAYS)
    assert (await host.act("rematch"))["seen"] == TODAYS[:1]


async def test_the_date_is_the_servers_unless_given_and_goes_with_the_daily(house):
    before = date.today()
    host = await (await house()).create(daily=True)
    assert before <= date.fromisoformat((await host.view())["options"]["date"]) <= date.today()
    await host.act("configure", options={"date": str(DAY)})
    view = await host.act("configure", options={"daily": True, "timers": "long"})
    assert view["options"]["date"] == str(DAY)
    assert (await host.act("configure", options={"daily": False}))["options"]["date"] is None


@pytest.mark.parametrize(
    ("options", "message"),
    [
        *(
            ({"daily": True, "date": bad}, "YYYY-MM-DD")
            for bad in ("2027-02-29", "20270228", "", 0)
        ),
        ({"date": str(DAY)}, "Only a daily"),
        ({**DAILY, "categories": ["food"]}, "same daily"),
        ({**DAILY, "about_us": True}, "same daily"),
        ({"categories": ["food", "knitting"]}, "“knitting”. Choose from: animals"),
    ],
)
async def test_bad_options_are_explained(house, options, message):
    body = {"game": "tabloid", "name": "Ann", "options": options}
    response = await (await house()).client.post("/api/rooms", json=body)
    assert response.status_code == 422
    assert message in response.json()["detail"]


async def test_an_upload_has_a_daily_of_its_own_which_is_fit_for_any_table(house):
    host = await (await house()).create(bots=1, family_filter=False, **DAILY)
    await upload(host)
    await host.act("start")
    assert set((await play_until([host]))["seen"]) == {Headline(**h).key for h in OWN[:3]}


async def test_only_the_chosen_categories_are_dealt_and_a_skipped_card_is_seen(house):
    server = await house()
    offered = (await server.client.get("/api/catalogue")).json()["categories"]
    assert {"food", "crime"} < set(offered["tabloid"]["standard"])
    host, _ = await server.table(people=2, categories=["Food", "crime"])
    for _ in range(20):
        view = await host.act("skip")
    category_of = {headline.key: headline.category for headline in SHIPPED.headlines}
    assert len(set(view["seen"])) == 21
    assert {category_of[key] for key in view["seen"]} == {"food", "crime"}


async def test_an_upload_brings_its_own_categories(house):
    host = await (await house()).create(bots=1, categories=["food"], family_filter=False)
    view = await upload(host)
    assert view["own_categories"] == ["family", "rude", "work"]
    assert view["options"]["categories"] == []
    emptied = await host.attempt(
        "configure", options={"categories": ["rude"], "family_filter": True}
    )
    assert "leaves no card in those categories" in emptied.json()["detail"]
    await host.act("configure", options={"categories": ["family"]})
    await host.act("start")
    for _ in range(4):
        view = await host.act("skip")
    assert set(view["seen"]) == {Headline(**h).key for h in OWN[:2]}


async def test_a_face_down_theme_is_not_yet_seen(house, monkeypatch):
    card = Card(kind="choice", text="Pets", letters="ABCD")
    monkeypatch.setattr("stoppress.decks.headlines.ThemeDeck.draw", lambda *_, **__: card)
    people = await (await house()).table("headlines")
    assert (await people[0].view())["seen"] == []
    assert (await play_until(people, "writing"))["seen"] == ["Pets"]
