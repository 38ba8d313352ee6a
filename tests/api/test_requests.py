import json
from urllib.parse import unquote

import httpx
import pytest

from stoppress.api import invite
from stoppress.api.settings import Limits

ROOM = {"game": "tabloid", "name": "Ann"}


def refusal(response):
    body = response.json()
    assert body["detail"].endswith(".")
    return response.status_code, body["error"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"game": "chess"}, "The games here are tabloid and headlines."),
        ({"name": " \u200b\x00"}, "The name should not be empty."),
        ({"name": "x" * 25}, "The name can have 24 characters at most."),
        ({"bots": 8}, "This game seats 8, so it has room for 7 bots at most."),
        ({"options": {"strict": True}}, "This game has no option called 'strict'."),
        ({"options": {"deck": "own"}}, "There is no such deck. Choose from: standard."),
    ],
)
async def test_a_malformed_room_is_422_in_plain_words(house, change, words):
    response = await (await house()).client.post("/api/rooms", json=ROOM | change)
    assert (response.status_code, response.json()["detail"]) == (422, words)


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"\xff\xfe\x00",
        b"[]",
        b'{"type": "cheat", "round": 1}',
        b'{"type": ["write"], "round": 1}',
        b'{"type": "write", "text": "owl"}',
        b'{"type": "write", "round": 1, "text": "  "}',
        b'{"type": "write", "round": 1, "text": "\\ud800"}',
        b'{"type": "write", "round": 1, "text": "owl", "\\ud800": 1}',
        b'{"type": "write", "round": 1, "text": "owl", "seat": 1}',
        b'{"type": "write", "round": 1, "text": "owl", "credit": {"origin": "model"}}',
        b'{"type": "vote", "round": 1, "number": true}',
        b'{"type": "vote", "round": NaN, "number": 1}',
        b'{"type": "time_up", "round": 1, "phase": "writing"}',
        b'{"type": "vote", "round": 1, "number": ' + b"9" * 5000 + b"}",
        b"[" * 50_000,
    ],
    ids=lambda body: repr(body[:50]),
)
async def test_a_malformed_action_is_422_and_changes_nothing(house, body):
    server = await house()
    host, _ = await server.table(people=2)
    before = (await host.view())["version"]
    server.client.headers["Content-Type"] = "application/json"
    assert refusal(await host.request("POST", "/actions", content=body)) == (422, "malformed")
    assert (await host.view())["version"] == before


async def test_json_sent_as_a_form_is_told_what_it_lacks(house):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    client = (await house()).client
    response = await client.post("/api/rooms", content=json.dumps(ROOM), headers=form)
    assert (response.status_code, "application/json" in response.json()["detail"]) == (422, True)


async def test_a_move_against_the_rules_is_409(house):
    host, _ = await (await house()).table(people=2)
    assert await host.refused("vote", number=1) == "wrong_phase"
    assert await host.refused("pick", number=1) == "other_game"
    assert await host.refused("write", round=7, text="owl") == "stale"


async def test_a_view_needs_that_rooms_token(house):
    server = await house()
    host, stranger = await server.create(), await server.create()
    stranger.code = host.code
    assert refusal(await stranger.request("GET")) == (401, "bad_token")
    assert refusal(await server.client.get(f"/api/rooms/{host.code}")) == (401, "bad_token")
    assert refusal(await server.client.get("/api/rooms/IIII")) == (404, "no_such_room")


async def test_a_password_guards_opening_a_room_but_not_joining_one(house):
    server = await house(password="sésame")
    assert refusal(await server.client.post("/api/rooms", json=ROOM)) == (403, "wrong_password")
    opened = await server.client.post("/api/rooms", json=ROOM | {"password": "sésame"})
    assert (await server.join(opened.json()["code"], "Bo")).seat == 1


class TestLimits:
    async def test_body_size_declared_or_not(self, house):
        client = (await house(limits=Limits(body_bytes=2048))).client

        async def endless():
            while True:
                yield b" " * 1000

        for content in (b" " * 2049, endless()):
            assert refusal(await client.post("/api/rooms", content=content)) == (413, "too_large")

    async def test_brackets_in_text_are_not_nesting(self, house):
        host, _ = await (await house()).table(people=2)
        text = '\\"' + "[{" * 20 + "owl"
        assert (await host.act("write", text=text))["answer"] == text

    async def test_actions_are_limited_for_each_seat(self, house):
        host, guest = await (await house(limits=Limits(actions_per_second=0.4))).table(people=2)
        await host.act("lock")
        response = await host.attempt("lock")
        assert refusal(response) == (429, "too_often")
        assert int(response.headers["Retry-After"]) >= 1
        await guest.act("write", text="owl")

    async def test_rooms_are_limited_for_each_address(self, house):
        client = (await house(limits=Limits(rooms_per_hour=2))).client
        statuses = [(await client.post("/api/rooms", json=ROOM)).status_code for _ in range(3)]
        assert statuses == [200, 200, 429]

    async def test_guessing_codes_is_limited_but_a_whole_party_gets_in_and_stays_in(self, house):
        server = await house(limits=Limits(joins_per_minute=2))
        people = await server.table(people=8)
        guesses = [await server.client.get("/api/rooms/IIII/door") for _ in range(3)]
        assert [guess.status_code for guess in guesses] == [404, 404, 429]
        assert (await people[7].view())["phase"] == "writing"


@pytest.mark.parametrize(
    ("flags", "statuses"), [((), [200, 429]), (("--proxy", "127.0.0.1"), [200, 200])]
)
def test_forwarded_addresses_count_only_from_a_configured_proxy(serve, flags, statuses):
    url = serve("--limit", "rooms_per_hour=1", *flags).url + "/api/rooms"
    callers = [{"X-Forwarded-For": f"127.0.0.{number}"} for number in (2, 3)]
    assert [httpx.post(url, json=ROOM, headers=each).status_code for each in callers] == statuses


@pytest.mark.parametrize("path", ["/", "/docs", "/swagger/start.js", "/healthz", "/metrics"])
async def test_pages_come_with_a_strict_content_policy(house, path):
    response = await (await house()).client.get(path)
    assert response.status_code == 200
    assert response.headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "unsafe" not in response.headers["Content-Security-Policy"]


async def test_health_says_that_no_model_is_ready_when_there_is_none(house):
    assert (await (await house()).client.get("/healthz")).json()["model"]["ready"] is False


@pytest.mark.parametrize(
    ("settings", "base", "start", "reachable"),
    [
        ({}, "http://localhost:8000/", "http://localhost:8000/", False),
        ({"host": "0.0.0.0"}, "http://localhost:8000/", "http://192.0.2.7:8000/", True),
        ({}, "https://example.org/play/?room=X", "https://example.org/play/", True),
        (
            {"public_url": "https://example.org/a"},
            "http://localhost/",
            "https://example.org/a/",
            True,
        ),
    ],
)
async def test_an_invitation_holds_an_address_that_phones_can_reach(
    house, monkeypatch, settings, base, start, reachable
):
    monkeypatch.setattr(invite, "_home_network_address", lambda: "192.0.2.7")
    server = await house(**settings)
    host = await server.create()
    card = (await host.request("GET", "/invite", params={"base": base})).json()
    assert (card["url"], card["reachable"]) == (f"{start}?room={host.code}", reachable)
    assert "<svg" in unquote(card["qr"])


async def test_every_field_of_a_view_is_in_the_api_description(house):
    server = await house()
    schemas = json.loads((await server.client.get("/openapi.json")).text)["components"]["schemas"]
    for game in ("tabloid", "headlines"):
        view = await (await server.create(game)).view()
        assert view.keys() == schemas[f"{game.title()}RoomView"]["properties"].keys()
