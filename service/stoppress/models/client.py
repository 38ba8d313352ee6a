"""The one client: any server that speaks OpenAI's protocol, as a LanguageModel."""

import asyncio
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import urljoin, urlsplit

import httpx2
import openai
import tenacity

from stoppress.models import failures, listing, metrics, protocol
from stoppress.models.failures import CallFailed
from stoppress.models.llm import Abilities, Message, Reply, Request, Sample
from stoppress.models.servers import GRAMMAR_PARAMETERS, SERVERS, Server, recognise

ATTEMPTS = 3
MOST_CALLS = 6
"""How many calls one request may become, on a server with no `n`. Each pays for the prompt."""

_MOST_ADJUSTMENTS = 8
_PROBE_SECONDS = 20
_PROBE_WORD = "STET"
_PROBE = Request(
    (Message("user", "Hello."),),
    max_tokens=24,
    grammar=f'root ::= "{_PROBE_WORD}"',
    patterns=(("word", _PROBE_WORD),),
)
_BACKOFF = tenacity.wait_random_exponential(multiplier=0.2, max=2)


@dataclass
class _Haul:
    """What the calls of one request have brought in, kept even if the deadline ends them."""

    deadline: float
    samples: list[Sample] = field(default_factory=list)
    tokens: int = 0
    prompt_tokens: int = 0
    calls: int = 0
    failure: CallFailed | None = None

    def count(self, reading: protocol.Reading) -> protocol.Reading:
        self.tokens += reading.tokens
        self.prompt_tokens += reading.prompt_tokens
        return reading


class Client:
    """Retries what may pass, and stops sending what the server rejects or ignores."""

    def __init__(
        self,
        name: str,
        base_url: str,
        key: str,
        *,
        server: Server = SERVERS["plain"],
        calls_in_flight: int = 4,
        placement: Callable[[str], Mapping[str, object]] = lambda prompt: {},
    ) -> None:
        """`placement` gives the parameters that steer a prompt to where its prefix is cached."""
        self.name = name
        self.server = server
        self.on_outcome: Callable[[CallFailed | None, float], None] = lambda failure, seconds: None
        """Told how each request ended, and how long it was allowed."""
        self._base_url = base_url
        self._lanes = asyncio.Semaphore(calls_in_flight)
        self._placement = placement
        self._paused_until = 0.0
        # A proxy named in the environment cannot reach this machine's loopback.
        local = urlsplit(base_url).hostname in ("127.0.0.1", "::1", "localhost")
        self._sdk = openai.AsyncOpenAI(
            api_key=key,
            base_url=base_url,
            max_retries=0,
            http_client=openai.DefaultAsyncHttpxClient(trust_env=not local),
        )

    @property
    def abilities(self) -> Abilities:
        server, takes = self.server, self.server.takes
        return Abilities(
            grammar=bool(takes & GRAMMAR_PARAMETERS),
            continuation=server.continuation,
            logprobs="logprobs" in takes,
            adapters=server.adapters,
            patterns="response_format" in takes,
            long_patterns="response_format" in takes and not server.bills_schema,
        )

    async def close(self) -> None:
        await self._sdk.close()

    async def list_owners(self) -> set[str]:
        return await listing.list_owners(self._sdk)

    async def discover(self) -> None:
        """Find out the server's kind, at no cost on a paid one. Raises CallFailed if it is down."""
        owners: set[str] = set()
        try:
            owners = await self.list_owners()
        except CallFailed as failure:
            if failure.server_down:
                raise
        self.server = recognise(self._base_url, self.name, owners)
        if (self.abilities.grammar or self.abilities.long_patterns) and not await self._obeys():
            for parameter in (*GRAMMAR_PARAMETERS, "response_format"):
                self.server = self.server.without(parameter)

    async def _obeys(self) -> bool:
        """A gateway or an older release may drop a grammar or a schema without a word."""
        try:
            reply = await self.generate(_PROBE, seconds=_PROBE_SECONDS)
        except CallFailed as failure:
            return failure.reason != "rejected"
        return reply.samples[0].text == _PROBE_WORD

    async def generate(self, request: Request, *, seconds: float) -> Reply:
        """Up to `request.n` samples: as many as came within `seconds`."""
        haul = _Haul(deadline=time.monotonic() + seconds)
        try:
            # The SDK's timeout is for each read, so a dripping server would never reach it.
            async with asyncio.timeout(seconds):
                await self._gather(request, haul)
        except TimeoutError:
            haul.failure = haul.failure or CallFailed("timeout")
        finally:
            metrics.TOKENS.inc(haul.tokens)
        if haul.samples:
            self.on_outcome(None, seconds)
            return Reply(tuple(haul.samples[: request.n]), haul.tokens, haul.prompt_tokens)
        failure = haul.failure or CallFailed("nonsense")
        failure.tokens = haul.tokens
        metrics.FAILURES.labels(failure.reason).inc()
        self.on_outcome(failure, seconds)
        raise failure from None

    async def _gather(self, request: Request, haul: _Haul) -> None:
        """Split a request into calls, and make up for any that held fewer answers than asked."""
        owed = request.n
        while owed > 0 and haul.calls < MOST_CALLS and not haul.failure:
            most = self.server.most_samples
            sizes = [min(most, owed - done) for done in range(0, owed, most)]
            async with asyncio.TaskGroup() as group:
                calls = [
                    group.create_task(self._persist(_part(request, size, number), haul))
                    for number, size in zip(range(haul.calls, MOST_CALLS), sizes, strict=False)
                ]
            haul.calls += len(calls)
            owed -= sum(call.result() for call in calls)

    async def _persist(self, request: Request, haul: _Haul) -> int:
        """One call with its retries. Returns how many answers the server gave."""

        def worth_retrying(error: BaseException) -> bool:
            if not isinstance(error, CallFailed):
                return False
            return error.may_pass and max(time.monotonic(), self._paused_until) < haul.deadline

        retrying = tenacity.AsyncRetrying(
            retry=tenacity.retry_if_exception(worth_retrying),
            stop=tenacity.stop_after_attempt(ATTEMPTS),
            wait=_BACKOFF,
            reraise=True,
        )
        try:
            return await retrying(self._attempt, request, haul)
        except CallFailed as failure:
            haul.failure = failure
            return 0

    async def _attempt(self, request: Request, haul: _Haul) -> int:
        async with self._lanes:
            if haul.failure and not haul.failure.may_pass:
                raise haul.failure
            # Retry-After is about the account, so it holds back every room's calls.
            if self._paused_until > haul.deadline:
                raise CallFailed("rate")
            await asyncio.sleep(max(self._paused_until - time.monotonic(), 0))
            try:
                reading = await self._negotiate(request, haul)
            except CallFailed as failure:
                if not failure.may_pass:
                    haul.failure = failure
                raise
        if reading.refused and not reading.samples:
            raise CallFailed("refused")
        if not reading.samples:
            # It has had room to think, and another try would cost as much again.
            raise CallFailed("thinking" if reading.thinking and self.server.thinks else "nonsense")
        haul.samples += reading.samples
        return reading.choices

    async def _negotiate(self, request: Request, haul: _Haul) -> protocol.Reading:
        """Call, and call again at once whenever the reply teaches us something of the server."""
        for _ in range(_MOST_ADJUSTMENTS):
            server = self.server
            request = replace(request, n=min(request.n, server.most_samples))
            body = protocol.write_body(request, self.name, server)
            try:
                reading = await self._call(request, body, haul)
            except openai.APIStatusError as error:
                if not failures.reached_token_limit(error.status_code, error.response.text):
                    self._adapt_or_raise(body, error.response)
                    continue
                reading = haul.count(protocol.read_overrun(request, body[server.token_limit]))
            may_think = not body.keys() & {"prompt", *GRAMMAR_PARAMETERS}
            if reading.thinking and may_think and not server.thinks:
                self.server = replace(self.server, thinks=True)
                continue
            if reading.samples and reading.choices < request.n:
                self.server = replace(self.server, most_samples=reading.choices)
            return reading
        raise CallFailed("rejected")

    def _adapt_or_raise(self, sent: Mapping[str, Any], response: httpx2.Response) -> None:
        failure = failures.explain(response.status_code, response.headers, response.text)
        server = failures.narrowed(self.server, sent, response.status_code, response.text)
        if server is None or failure.turned_away or failure.reason == "refused":
            self._paused_until = max(self._paused_until, time.monotonic() + failure.retry_after)
            raise failure from None
        self.server = server

    async def _call(self, request: Request, body: dict[str, Any], haul: _Haul) -> protocol.Reading:
        prompt = protocol.prompt_text(request)
        path = "/completions" if "prompt" in body else "/chat/completions"
        metrics.CALLS.inc()
        try:
            if request.dictated:
                body = body | await self._dictation(request.dictated)
            response = await self._sdk.post(
                path, body={**body, **self._placement(prompt)}, cast_to=httpx2.Response
            )
        except (openai.APIConnectionError, httpx2.HTTPError):
            raise CallFailed("unreachable") from None
        except asyncio.CancelledError:
            haul.tokens += protocol.estimate_tokens(prompt)  # abandoned, but billed all the same
            raise
        reading = protocol.read_reply(response.content, request)
        if not reading.choices and (failure := failures.explain_success(response.text)):
            raise failure
        return haul.count(reading)

    async def _dictation(self, text: str) -> dict[str, Any]:
        """A grammar of the text's own tokens. Held only to its letters, a model picks odd ones."""
        response = await self._sdk.post(
            urljoin(self._base_url, "/tokenize"), body={"content": text}, cast_to=httpx2.Response
        )
        if not (tokens := protocol.read_tokens(response.content)):
            raise CallFailed("nonsense")
        grammar = "root ::= " + " ".join(f"<[{token}]>" for token in tokens)
        return {"grammar": grammar, "max_tokens": len(tokens)}


def _part(request: Request, size: int, number: int) -> Request:
    """One call's share of a request, seeded apart so that the calls do not all say the same."""
    seed = None if request.seed is None else (request.seed + number * request.n) % 2**31
    return replace(request, n=size, seed=seed)
