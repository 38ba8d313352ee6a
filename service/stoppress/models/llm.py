"""What the rest of the program knows about a language model."""

from dataclasses import dataclass
from typing import Literal, Protocol


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(frozen=True)
class Abilities:
    """What a server offers beyond chat."""

    grammar: bool = False
    continuation: bool = False
    logprobs: bool = False
    adapters: tuple[str, ...] = ()
    """What the model has been taught, by name."""
    patterns: bool = False
    long_patterns: bool = False
    """A pattern costs no tokens, so it may spell out a vocabulary."""


@dataclass(frozen=True)
class Request:
    prompt: tuple[Message, ...] | str
    """A chat, or raw text to carry on where the server has `continuation`."""
    n: int = 1
    max_tokens: int = 32
    temperature: float = 1.0
    stop: tuple[str, ...] = ()
    grammar: str | None = None
    """GBNF. A server without `grammar` is not sent it."""
    logprobs: bool = False
    seed: int | None = None
    adapter: str = ""
    """One of the model's `adapters`. Its samples come with `last_odds`."""
    patterns: tuple[tuple[str, str], ...] = ()
    """The fields of an answer in JSON, each with a regular expression that it matches whole.

    A sample has a line for each. A server without `patterns` is not sent them.
    """
    dictated: str = ""
    """What the sample must say, for the sake of its `logprobs`. For the embedded server only."""
    fewest: int | None = None
    """The samples that will do while other rooms queue for the model. With 0 it is refused then."""


@dataclass(frozen=True)
class Sample:
    text: str
    finished: bool = True
    """False when the token limit cut it short."""
    logprobs: tuple[float, ...] = ()
    last_odds: tuple[tuple[str, float], ...] = ()
    """The likeliest tokens in the place of the last one, with their log-probabilities."""


@dataclass(frozen=True)
class Reply:
    samples: tuple[Sample, ...]
    """At least one, and none of them empty."""
    tokens: int = 0
    prompt_tokens: int = 0
    """How many of `tokens` were read rather than written, which costs less."""


class ModelUnavailable(Exception):
    """No usable reply came in time. The message is for the host, in plain words."""


class LanguageModel(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def abilities(self) -> Abilities: ...

    async def generate(self, request: Request, *, seconds: float) -> Reply:
        """Answer within `seconds`, retries and queueing included, or raise ModelUnavailable."""
        ...
