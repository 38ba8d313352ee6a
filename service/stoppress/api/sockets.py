"""The WebSocket: a token comes in, and from then on views go out. Actions may come in too."""

import asyncio
import re
from contextlib import suppress
from urllib.parse import urlsplit

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import BaseModel, ValidationError
from starlette.datastructures import QueryParams
from starlette.types import ASGIApp, Receive, Scope, Send

from stoppress.api.errors import STATUSES, TooOften, refusal_of
from stoppress.api.feeds import ChangeFeed, ViewFeed
from stoppress.api.service import Service
from stoppress.games.moves import Illegal
from stoppress.rooms import metrics
from stoppress.rooms.entrance import RoomAccess
from stoppress.rooms.errors import BadToken, RoomError
from stoppress.rooms.storage.receipts import Key

PATH = re.compile(r"/api/rooms/([^/]+)/ws\Z")
SECONDS_TO_SHOW_A_TOKEN = 5
CLOSE_CODE_BASE = 4000
"""A socket closes with this plus the HTTP status that the same refusal would have."""
# Starlette reports a send to a socket that has just closed as a RuntimeError.
_CLOSED = (WebSocketDisconnect, RuntimeError)


class Hello(BaseModel):
    token: str


class Order(BaseModel):
    id: int
    action: object
    key: object = None


class _Keyed(BaseModel):
    """Read apart from its order, so that a bad key is refused and not taken for a ping."""

    key: Key | None


class ViewSockets:
    """Middleware rather than a route, so that each push does not pass through FastAPI's layers."""

    def __init__(self, app: ASGIApp, service: Service) -> None:
        self._app = app
        self._service = service

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            return await self._app(scope, receive, send)
        socket, path = WebSocket(scope, receive, send), PATH.search(scope["path"])
        if not (path and _from_our_page(socket, self._service.settings.public_url)):
            return await socket.close()
        self._service.open_sockets += 1
        try:
            return await _push_views(socket, path[1], self._service)
        finally:
            self._service.open_sockets -= 1


async def _push_views(socket: WebSocket, code: str, service: Service) -> None:
    with metrics.SOCKETS.track_inprogress(), suppress(*_CLOSED):
        await socket.accept()
        try:
            await _serve(socket, code, service)
        except RoomError as error:
            await socket.close(CLOSE_CODE_BASE + STATUSES[type(error)], str(error))


def _from_our_page(socket: WebSocket, public_url: str) -> bool:
    """Only browsers send an origin, and only browsers can be led here by another site."""
    if (origin := socket.headers.get("origin")) is None:
        return True
    try:
        page = urlsplit(origin)
    except ValueError:
        return False
    # A proxy may pass the host on without its port.
    host = socket.headers.get("host")
    return bool(page.netloc) and (
        host in (page.netloc, page.hostname) or page.netloc == urlsplit(public_url).netloc
    )


async def _serve(socket: WebSocket, code: str, service: Service) -> None:
    limits = service.settings.limits
    if service.open_sockets > limits.sockets:
        raise TooOften("This server has all the connections it can take.")
    access = await service.admit(code, await _token(socket), socket)
    if access.live.attendance.sockets[access.digest] >= limits.sockets_per_token:
        raise TooOften("This seat is open in too many tabs.")
    query = QueryParams(socket.scope.get("query_string", b""))
    kind = ChangeFeed if query.get("changes") == "true" else ViewFeed
    with access.live.listening(access.digest) as bell:
        feed = kind(socket, access, bell)
        bell.set()
        # Both are tasks, since waking this coroutine means waking every layer of the app above it.
        jobs = [*map(asyncio.create_task, (_push(feed), _read(socket, access, feed, service)))]
        try:
            ended, _ = await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
            await asyncio.gather(*ended)
        finally:
            for job in jobs:
                job.cancel()


async def _push(feed: ViewFeed) -> None:
    while await feed.bell.wait():
        await feed.push()


async def _token(socket: WebSocket) -> str:
    scheme, _, token = socket.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token
    try:
        async with asyncio.timeout(SECONDS_TO_SHOW_A_TOKEN):
            message = await socket.receive()
        return Hello.model_validate_json(message.get("text") or "").token
    except (TimeoutError, ValidationError):
        raise BadToken from None


async def _read(socket: WebSocket, access: RoomAccess, feed: ViewFeed, service: Service) -> None:
    """A frame that is no order asks for the view again, which lets a page test its connection."""
    while (message := await socket.receive())["type"] != "websocket.disconnect":
        service.actions.spend(access.digest)
        try:
            order = Order.model_validate_json(message.get("text") or "")
        except ValidationError:
            feed.bell.set()
        else:
            # If the socket drops meanwhile, the move must not be left stored but shown to nobody.
            await asyncio.shield(_answer(feed, order, access, service))


async def _answer(feed: ViewFeed, order: Order, access: RoomAccess, service: Service) -> None:
    outcome = await _carry_out(order, access, service)
    with suppress(*_CLOSED):
        await feed.answer({"id": order.id, **outcome})


async def _carry_out(order: Order, access: RoomAccess, service: Service) -> dict[str, object]:
    try:
        key = _Keyed.model_validate({"key": order.key}).key
        action = service.action_reader.validate_python(order.action)
        await access.live.once(access.digest, key, lambda: access.act(action))
    except (ValidationError, Illegal, RoomError) as error:
        status, refusal = refusal_of(error)
        return {"status": status, **refusal.model_dump()}
    return {"status": 200}
