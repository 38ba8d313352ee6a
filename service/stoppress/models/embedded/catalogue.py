"""Which weights a `local:` name means, where they are kept, and whether this machine has room."""

import hashlib
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

import psutil

from stoppress.resources import cache_dir

DEFAULT = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
SMALLER = "HuggingFaceTB/SmolLM2-360M-Instruct"
SMALLEST = "HuggingFaceTB/SmolLM2-135M-Instruct"

PUBLISHED_GGUF = {
    DEFAULT: "smollm2-1.7b-instruct-q4_k_m.gguf",
    SMALLER: "smollm2-360m-instruct-q8_0.gguf",
}
"""The file in the publisher's sibling `-GGUF` repository."""

ADAPTERS = ("player", "grader")
"""What the default model has been taught, by `python -m training`."""

GB = 10**9
_MEMORY_NEEDED = {DEFAULT: 2.4 * GB, SMALLER: 0.8 * GB, SMALLEST: 0.4 * GB}
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*(/(\w[\w.-]*/)*\w[\w.-]*\.gguf)?", re.ASCII)
_CGROUP_LIMIT = Path("/sys/fs/cgroup/memory.max")


class CannotStart(Exception):
    """The model cannot be had or run. The message says what the host can do about it."""


@dataclass(frozen=True)
class Weights:
    """A name on the hub, or else a GGUF file or a folder of safetensors on this machine."""

    name: str
    path: Path | None = None

    @property
    def spec(self) -> str:
        return str(self.path or self.name)

    @property
    def folder(self) -> Path:
        """Its own place in the cache."""
        digest = hashlib.blake2s(self.spec.encode(errors="replace"), digest_size=4).hexdigest()
        return cache_dir() / "llm" / f"{Path(self.name).name}-{digest}"

    @property
    def adapters(self) -> tuple[str, ...]:
        return ADAPTERS if self.name == DEFAULT else ()

    @property
    def gguf(self) -> Path:
        """The file to run. It exists only when it is whole."""
        return self.path if self.path and not self.path.is_dir() else self.folder / "model.gguf"


def adapter_file(name: str) -> Path:
    return Path(__file__).parent / "adapters" / f"{name}.gguf"


def choose(name: str) -> Weights:
    """The weights for what follows `local:`. Raises ValueError if it can be nothing."""
    if not name:
        return Weights(DEFAULT)
    path = Path(name).expanduser()
    if path.is_file():
        _require_gguf(path)
    if path.is_file() or (path / "config.json").is_file():
        return Weights(path.resolve().name, path.resolve())
    if _HUB_NAME.fullmatch(name) and not (name.count("/") == 1 and name.endswith(".gguf")):
        return Weights(name)
    raise ValueError(
        f"{name!r} is not a GGUF file, a folder with a config.json, or a hub name like {SMALLER}."
    )


def _require_gguf(path: Path) -> None:
    try:
        with path.open("rb") as file:
            if file.read(4) != b"GGUF":
                raise ValueError(f"{path} is not a GGUF file.")
    except OSError as error:
        raise ValueError(f"{path} cannot be read: {error.strerror}.") from None


def require_disk(weights: Weights, needed: int) -> None:
    free = shutil.disk_usage(weights.folder).free
    if free < needed:
        raise CannotStart(
            f"The model needs {_size(needed)} of disk and {_size(free)} is free. "
            f"Make room, point STOPPRESS_CACHE_DIR at another disk, or {alternative(weights)}."
        )


def require_memory(weights: Weights) -> None:
    size = weights.gguf.stat().st_size if weights.gguf.exists() else 0
    needed, free = _MEMORY_NEEDED.get(weights.name, size), _free_memory()
    if free < needed:
        raise CannotStart(
            f"The model needs {_size(needed)} of memory and {_size(free)} is free. "
            f"Close other programs, or {alternative(weights)}."
        )


def alternative(weights: Weights) -> str:
    if weights.name == SMALLEST:
        return "play with --model none"
    smaller = SMALLEST if weights.name == SMALLER else SMALLER
    return f"use the smaller model with --model local:{smaller}"


def _size(count: float) -> str:
    return f"{count / GB:.1f} GB"


def _free_memory() -> int:
    memory = psutil.virtual_memory()
    # macOS keeps little memory idle, and compresses other programs' when it is asked for more.
    available: int = max(memory.available, memory.total // 2 if psutil.MACOS else 0)
    try:
        return min(available, int(_CGROUP_LIMIT.read_text()))  # a container sees the host's memory
    except (OSError, ValueError):
        return available
