"""Writing a call's body, and reading a reply that nobody has validated."""

import json
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from stoppress.models.llm import Request, Sample
from stoppress.models.servers import THINKING_TOKENS, Server

_CHARACTERS_PER_TOKEN = 4
_MOST_STOPS = 4  # OpenAI refuses more; the rest are applied to the reply
_ALTERNATIVES = 8
_LONGEST_TEXT = 20_000
_THOUGHT_END = re.compile(r"</(?:think|thinking|reasoning)>", re.IGNORECASE)
_THOUGHT_START = re.compile(r"\s*<(?:think|thinking|reasoning)>", re.IGNORECASE)
_FENCED = re.compile(r"```(?:[\w-]*\n)?(.*?)(?:```|\Z)", re.DOTALL)
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


@dataclass(frozen=True)
class Reading:
    """What one reply held."""

    samples: tuple[Sample, ...] = ()
    choices: int = 0
    """How many answers the server gave, usable or not."""
    tokens: int = 0
    prompt_tokens: int = 0
    refused: bool = False
    thinking: bool = False
    """Reasoning left no room for a whole answer."""


def prompt_text(request: Request) -> str:
    if isinstance(request.prompt, str):
        return request.prompt
    return "\n".join(message.content for message in request.prompt)


def estimate_tokens(text: str) -> int:
    return math.ceil(len(text) / _CHARACTERS_PER_TOKEN)


def write_body(request: Request, model: str, server: Server) -> dict[str, Any]:
    """The request in the words that this server accepts."""
    body: dict[str, Any] = {"model": model, **server.extras}
    optional: dict[str, Any] = {
        "temperature": request.temperature,
        "seed": request.seed,
        "grammar": request.grammar,
        "structured_outputs": {"grammar": request.grammar} if request.grammar else None,
        "response_format": _schema(request.patterns) if request.patterns else None,
    }
    if isinstance(request.prompt, str) and server.continuation:
        body["prompt"] = request.prompt
    elif isinstance(request.prompt, str):
        body["messages"] = [{"role": "user", "content": request.prompt}]
    else:
        body["messages"] = [{"role": m.role, "content": m.content} for m in request.prompt]
    if request.logprobs:
        optional["logprobs"] = 1 if "prompt" in body else True
    # A stop would end the reasoning, before the answer has begun.
    if request.stop and not server.thinks:
        optional["stop"] = list(request.stop[:_MOST_STOPS])
    body |= {key: val for key, val in optional.items() if key in server.takes and val is not None}
    if body.get("logprobs") is True:
        body["top_logprobs"] = 1  # llama.cpp would list twenty for every token
    if server.adapters:
        body["lora"] = [
            {"id": number, "scale": float(name == request.adapter)}
            for number, name in enumerate(server.adapters)
        ]
    if request.adapter:
        body["logprobs"] = _ALTERNATIVES
    if request.n > 1:
        body["n"] = request.n
    body[server.token_limit] = request.max_tokens + (THINKING_TOKENS if server.thinks else 0)
    return body


def _schema(patterns: Sequence[tuple[str, str]]) -> dict[str, Any]:
    """OpenAI's strict mode wants a closed object, and Ollama wants a pattern anchored."""
    fields = {name: {"type": "string", "pattern": f"^({pattern})$"} for name, pattern in patterns}
    schema = {
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "additionalProperties": False,
    }
    return {
        "type": "json_schema",
        "json_schema": {"name": "answer", "strict": True, "schema": schema},
    }


def read_reply(content: bytes, request: Request) -> Reading:
    """Whatever is usable in a reply. Anything that is not the protocol reads as empty."""
    reply = parse_json(content)
    choices = [choice for choice in _list(dig(reply, "choices")) if isinstance(choice, dict)]
    samples = tuple(sample for choice in choices if (sample := _sample(choice, request)))
    tokens = _usage(reply, "total_tokens", prompt_text(request) + "".join(map(_content, choices)))
    return Reading(
        samples=samples,
        choices=len(choices),
        tokens=tokens,
        prompt_tokens=min(_usage(reply, "prompt_tokens", prompt_text(request)), tokens),
        refused=any(map(_refused, choices)),
        thinking=not any(sample.finished for sample in samples) and _thought(reply, choices),
    )


def read_overrun(request: Request, limit: int) -> Reading:
    """For a server that gives an error, and no usage, when reasoning reaches the token limit."""
    prompt_tokens = estimate_tokens(prompt_text(request))
    tokens = prompt_tokens + request.n * limit
    return Reading(tokens=tokens, prompt_tokens=prompt_tokens, thinking=True)


def read_owners(content: bytes) -> set[str]:
    """The `owned_by` fields of a list of models."""
    return {str(dig(model, "owned_by")) for model in _list(dig(parse_json(content), "data"))}


def read_tokens(content: bytes) -> list[int]:
    return [each for each in _list(dig(parse_json(content), "tokens")) if isinstance(each, int)]


def parse_json(content: bytes | str) -> object:
    try:
        return json.loads(content)
    except (ValueError, RecursionError):
        return None


def dig(value: object, *keys: str) -> object:
    """`value[a][b]…`, or None where the shape is not that."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _list(value: object) -> list[object]:
    return value if isinstance(value, list) else []


def _content(choice: object) -> str:
    content = dig(choice, "message", "content") or dig(choice, "text")
    if isinstance(content, list):
        content = "".join(part for item in content if isinstance(part := dig(item, "text"), str))
    return content if isinstance(content, str) else ""


def _sample(choice: object, request: Request) -> Sample | None:
    text = _THOUGHT_END.split(_content(choice))[-1][:_LONGEST_TEXT]
    if _refused(choice) or _THOUGHT_START.match(text):
        return None
    text = _UNPRINTABLE.sub("", text)
    if not isinstance(request.prompt, str):
        text = _unwrapped(text)
    whole = text
    for stop in request.stop:
        text = text.partition(stop)[0]
    if not text.strip():
        return None
    finished = text != whole or dig(choice, "finish_reason") != "length"
    last_odds = _last_odds(choice) if request.adapter else ()
    return Sample(text, finished, _logprobs(choice, request), last_odds)


def _unwrapped(text: str) -> str:
    """An answer without the code fence or the JSON that a chatty model put round it."""
    if fenced := _FENCED.search(text):
        text = fenced[1]
    text = text.strip()
    if not text.startswith(("{", "[")) or (value := parse_json(text)) is None:
        return text
    items = value.values() if isinstance(value, dict) else _list(value)
    parts = [part for item in items for part in _list(item) or [item]]
    texts = [part for part in parts if isinstance(part, str)]
    numbers = [str(part) for part in parts if isinstance(part, int | float)]
    return _UNPRINTABLE.sub("", "\n".join(texts or numbers))


def _refused(choice: object) -> bool:
    filtered = dig(choice, "finish_reason") == "content_filter"
    return filtered or bool(dig(choice, "message", "refusal"))


def _thought(reply: object, choices: Sequence[object]) -> bool:
    """Where reasoning is not shown, it is counted apart, or as Gemini does only in the total."""
    usage = dig(reply, "usage")
    counted = dig(usage, "completion_tokens_details", "reasoning_tokens")
    match [dig(usage, f"{part}_tokens") for part in ("prompt", "completion", "total")]:
        case [int(read), int(written), int(total)] if total > read + written:
            return True
    return bool(counted) or any(map(_thinking, choices))


def _thinking(choice: object) -> bool:
    content = _content(choice)
    aside = dig(choice, "message", "reasoning_content") or dig(choice, "message", "reasoning")
    unseen = dig(choice, "finish_reason") == "length" and not content
    return bool(unseen or aside or _THOUGHT_START.match(content) or _THOUGHT_END.search(content))


def _logprobs(choice: object, request: Request) -> tuple[float, ...]:
    places = _list(dig(choice, "logprobs", "content"))
    if request.patterns:
        places = _last_string(places)
    values = [dig(place, "logprob") for place in places]
    values = values or _list(dig(choice, "logprobs", "token_logprobs"))
    if any(last in request.stop for last in _list(dig(choice, "logprobs", "tokens"))[-1:]):
        values = values[:-1]  # vLLM lists the stop too
    return tuple(float(v) for v in values if isinstance(v, int | float) and -1e9 < v <= 0)


def _last_string(places: list[object]) -> list[object]:
    """The tokens of the last string in some JSON, with its closing quote.

    It is found by its quotes, since a token that holds half of an accented letter is garbled.
    """
    tokens = [str(dig(place, "token") or "") for place in places]
    written = "".join(tokens)
    closing = written.rfind('"')
    start = written.rfind('"', 0, closing) + 1
    return [
        place
        for place, token, end in zip(places, tokens, accumulate(map(len, tokens)), strict=True)
        if start < end <= closing + len(token)
    ]


def _last_odds(choice: object) -> tuple[tuple[str, float], ...]:
    places = _list(dig(choice, "logprobs", "content"))
    odds = [
        (dig(each, "token"), dig(each, "logprob"))
        for place in places[-1:]
        for each in _list(dig(place, "top_logprobs"))
    ]
    return tuple((str(token), float(p)) for token, p in odds if isinstance(p, int | float))


def _usage(reply: object, name: str, text: str) -> int:
    """The server's count, or an estimate, so that silence about usage evades no budget."""
    count = dig(reply, "usage", name)
    return count if isinstance(count, int) and 0 < count < 2**31 else estimate_tokens(text)
