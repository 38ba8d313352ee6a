"""Products with frozen weights in eight bits, which is twice as fast on a CPU without bfloat16."""

from typing import Any

import torch
from scipy.linalg import hadamard  # type: ignore[import-untyped]

_BLOCK = 64
_ROTATION = torch.tensor(hadamard(_BLOCK), dtype=torch.float32) / _BLOCK**0.5

if torch.cpu.get_capabilities().get("amx_int8"):
    torch.backends.quantized.engine = "onednn"  # the default engine leaves AMX idle
    torch.set_float32_matmul_precision("medium")  # bfloat16 for the other products


class FrozenMatrix:
    def __init__(self, weight: torch.Tensor, *, backward: bool) -> None:
        self._packed = _packed(weight)
        self._transposed = _packed(weight.T) if backward else None

    def __call__(self, rows: torch.Tensor) -> torch.Tensor:
        return _Product.apply(rows, self._packed, self._transposed)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: torch.Tensor, packed: Any, transposed: Any) -> torch.Tensor:
        context.transposed = transposed
        return _times(rows, packed)

    @staticmethod
    def backward(context: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, None, None]:
        return _times(gradient, context.transposed), None, None


def _rotated(rows: torch.Tensor) -> torch.Tensor:
    """Spreads out the few huge values that would leave no precision for the rest."""
    return (rows.reshape(-1, _BLOCK) @ _ROTATION).view(rows.shape)


def _packed(weight: torch.Tensor) -> Any:
    weight = _rotated(weight)
    scales = weight.abs().amax(dim=1).double() / 127
    zeros = torch.zeros(len(weight), dtype=torch.long)
    quantised = torch.quantize_per_channel(weight, scales, zeros, 0, torch.qint8)
    return torch.ops.quantized.linear_prepack(quantised, None)


def _times(rows: torch.Tensor, packed: Any) -> torch.Tensor:
    rows = _rotated(rows)
    scales = torch.maximum(rows.amax(-1, keepdim=True), -rows.amin(-1, keepdim=True)) + 1e-20
    return torch.ops.quantized.linear_dynamic(rows.div_(scales), packed, True).mul_(scales)
