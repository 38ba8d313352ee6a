"""The view of a room: what all see alike, what is one viewer's own, and the game's part."""

from collections.abc import Collection
from functools import cache, lru_cache
from typing import Any, cast

from pydantic import BaseModel, SerializeAsAny, create_model
from pydantic_core import to_json

from stoppress.games.base import Frozen, Level, Seat
from stoppress.games.rules import AnyRules, Options, Private, View
from stoppress.rooms import audience, honours, likes, remarks, seating, streaming, words
from stoppress.rooms.commands import anyones_actions, seat_actions
from stoppress.rooms.honours import Honour
from stoppress.rooms.state import (
    BestLine,
    Member,
    Presence,
    Remark,
    Room,
    Stream,
    Viewer,
    WordRequest,
    Writer,
)


class SeatView(Frozen):
    seat: Seat
    name: str
    bot: bool
    """Also true while a bot minds a person's seat."""
    score: int
    face: str | None
    blurb: str | None
    level: Level | None
    model: str | None
    """For a bot: its name in the host's list, or empty for the server's own model."""
    presence: Presence
    open: bool


# Most moves change no seat.
_seat_view = lru_cache(maxsize=16_384)(SeatView)


class FinalPage(Frozen):
    """The results by name, as they stood when the game was decided."""

    players: tuple[Writer, ...]
    honours: tuple[Honour, ...]


class SharedView(Frozen):
    code: str
    game: str
    version: int
    match: int
    skipped: int
    """Cards skipped in this game. The round as players count it is `round` less this."""
    host: Seat | None
    host_away: Seat | None
    """The real host, while `host` is standing in."""
    seats: tuple[SeatView, ...]
    options: SerializeAsAny[Options]
    min_seats: int
    max_seats: int
    own_deck: str | None
    own_categories: tuple[str, ...]
    """Those of the upload. The catalogue has the other decks'."""
    locked: bool
    has_password: bool
    stream: Stream
    held: bool
    """Shared screens must keep this round's lines back until the host shows them."""
    audience: int
    """Everyone who holds an onlooker's token, screens included."""
    watching: int
    """The people in the audience now."""
    claims: tuple[Seat | None, ...]
    """Seats asked for from another device. Null is a screen that wants to come in."""
    paused: str | None
    seconds: float | None
    card_key: str | None
    skipped_key: str | None
    """The `card_key` of the card last skipped."""
    seen: tuple[str, ...]
    """The key of every card shown in this game: played, skipped or on the table now."""
    likes: dict[int, int]
    remarks: tuple[Remark, ...]
    """At a reveal: what the bots say of it."""
    best_line: BestLine | None
    final_page: FinalPage | None


class OwnView(Frozen):
    you: Seat | None
    seconds_left: float | None
    """A span rather than a time of day, so that a phone's clock does not matter."""
    sealed: bool
    """The seat holds someone else's secrets, so a bot plays it until the reveal."""
    liked: tuple[int, ...]
    notices: tuple[str, ...]
    allowed_words: tuple[str, ...] = ()
    """For the host alone, as any of them may be an answer."""
    words_asked: tuple[str, ...] = ()
    """For the host: those that players want allowed."""
    word_request: WordRequest | None = None
    """This player's own, in this round."""


class OpenSeat(Frozen):
    seat: Seat
    name: str


class Door(Frozen):
    """What anyone who has the code may know."""

    code: str
    game: str
    phase: str
    locked: bool
    has_space: bool
    open_seats: tuple[OpenSeat, ...]
    """Handed back: `join` takes one."""
    left_seats: tuple[OpenSeat, ...] = ()
    """Their players have left: `claim` asks for one."""
    namesake: OpenSeat | None = None
    """The seat of the person who already has the name that was asked about."""
    has_password: bool = False


class Views:
    """The views of one version of a room. What viewers have in common is made and encoded once."""

    def __init__(self, room: Room, rules: AnyRules) -> None:
        self._room = room
        self._rules = rules
        public, final_page = _public(room, rules)
        options = room.options.model_dump(exclude={"allowed_words"})
        self._common = vars(_shared(room, rules, final_page)) | vars(public) | {"options": options}
        self._sealed = {member.digest for member in room.members if member.sealed}
        self._closed = _closed_moves(room, rules)
        self._anyone_can = anyones_actions(room)
        self._common_without: dict[frozenset[str], bytes] = {}

    def of(self, viewer: Viewer, now: float) -> str:
        """As JSON."""
        own = self._own_fields(viewer, now)
        if (replaced := frozenset(own)) not in self._common_without:
            self._common_without[replaced] = to_json(self._common, exclude=set(replaced))
        objects = (self._common_without[replaced], to_json(own))
        return "{" + b",".join(each[1:-1] for each in objects).decode() + "}"

    def fields(self, viewer: Viewer, now: float) -> dict[str, object]:
        """What `of` encodes. What a move left alone is mostly the same object as before it."""
        return self._common | self._own_fields(viewer, now)

    def _own_fields(self, viewer: Viewer, now: float) -> dict[str, object]:
        room, seat = self._room, viewer.seat
        sealed, private = viewer.digest in self._sealed, {}
        if room.state and seat is not None and not sealed:
            private = self._rules.private_view(room.state, seat)
        moves = () if room.paused_by_host else _moves(private, self._closed)
        can = (*moves, *self._anyone_can, *seat_actions(room, seat))
        return {**private, **_own(room, viewer, now), "sealed": sealed, "can": can}


@cache
def view_type(rules: AnyRules) -> type[BaseModel]:
    """A game's whole view, as the API gives it."""
    return create_model(
        f"{rules.name.title()}RoomView",
        __base__=(SharedView, OwnView, rules.view_type),
        options=(rules.options_type, ...),
    )


def seat_view(room: Room, rules: AnyRules, seat: Seat, now: float) -> Any:
    """For a bot. It is read from the JSON that a person would get, so it can hold nothing more."""
    seen = view_type(rules).model_validate_json(Views(room, rules).of(Viewer("", seat), now))
    # Leaving and hosting belong to a person whose seat the bot may be minding.
    moves = _moves(rules.private_view(room.game_state(), seat), _closed_moves(room, rules))
    hosts = dict.fromkeys(("notices", "allowed_words", "words_asked"), ())
    return seen.model_copy(update={"can": moves, **hosts})


def _closed_moves(room: Room, rules: AnyRules) -> Collection[str]:
    return rules.between_people if rules.between_people and room.has_bots else ()


def _moves(private: Private, closed: Collection[str]) -> tuple[str, ...]:
    return tuple(move for move in private.get("can", ()) if move not in closed)


def _public(room: Room, rules: AnyRules) -> tuple[View, FinalPage | None]:
    if room.state is None:
        return rules.lobby_view(room.options, room.seats), None
    view = cast(View, rules.public_view(room.state))
    if room.phase != "over":
        return view, None
    won = honours.honours(room, view.awards)
    page = FinalPage(players=tuple(honours.holders(room).values()), honours=won)
    return view.but(awards=tuple(each.award for each in won)), page


def door(room: Room, name: str = "") -> Door:
    def offer(member: Member) -> OpenSeat:
        return OpenSeat(seat=member.seat, name=member.name)

    on_offer = () if room.locked else room.members
    namesake = seating.namesake(room, name) if name else None
    return Door(
        code=room.code,
        game=room.game,
        phase=room.phase,
        locked=room.locked,
        has_space=seating.has_space(room),
        open_seats=tuple(offer(m) for m in on_offer if m.open),
        left_seats=tuple(offer(m) for m in on_offer if m.presence == "left" and not m.open),
        namesake=offer(namesake) if namesake else None,
        has_password=bool(room.password),
    )


def _shared(room: Room, rules: AnyRules, final_page: FinalPage | None) -> SharedView:
    scores = room.state.scores if room.state else {}
    revealed = room.phase == "reveal"
    return SharedView(
        code=room.code,
        game=room.game,
        version=room.version,
        match=room.match,
        skipped=room.skipped,
        host=room.host,
        host_away=room.host_away,
        seats=tuple(_seat(member, scores.get(member.seat, 0)) for member in room.members),
        options=room.options,
        min_seats=room.options.seat_range[0],
        max_seats=room.options.seat_range[-1],
        own_deck=room.own_deck.label if room.own_deck else None,
        own_categories=room.own_deck.categories if room.own_deck else (),
        locked=room.locked,
        has_password=bool(room.password),
        stream=room.stream,
        held=streaming.is_held(room),
        audience=len(room.audience),
        watching=audience.head_count(room),
        claims=tuple(claim.seat for claim in room.claims),
        paused=room.paused,
        seconds=room.state.time_limit if room.state else None,
        card_key=room.card_key if revealed else None,
        skipped_key=room.skipped_key,
        seen=room.dealt[:-1] if room.phase in rules.face_down else room.dealt,
        likes={n: len(fans) for n, fans in room.applause.fans.items()} if revealed else {},
        remarks=remarks.on_show(room),
        best_line=room.applause.best if room.phase == "over" else None,
        final_page=final_page,
    )


def _seat(member: Member, score: int) -> SeatView:
    bot = member.bot
    return _seat_view(
        seat=member.seat,
        name=member.name,
        bot=member.played_by_bot,
        score=score,
        face=bot.face if bot else None,
        blurb=bot.blurb if bot else None,
        level=bot.level if bot else None,
        model=bot.model if bot else None,
        presence=member.presence,
        open=member.open,
    )


def _own(room: Room, viewer: Viewer, now: float) -> dict[str, object]:
    """The fields of OwnView. A plain dict, since one is made for every viewer of every move."""
    left = room.remaining if room.deadline is None else max(0.0, room.deadline - now)
    is_host = viewer.seat is not None and viewer.seat == room.host
    return {
        "you": viewer.seat,
        "seconds_left": left and round(left, 2),
        "liked": likes.liked_by(room.applause, viewer),
        "notices": room.notices if is_host else (),
        "allowed_words": room.options.allowed_words if is_host else (),
        "words_asked": words.awaiting_host(room) if is_host else (),
        "word_request": room.word_requests.get(viewer.digest),
    }
