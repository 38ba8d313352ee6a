"""How a command fails: one message on standard error, and one of two exit codes."""

from typing import NoReturn

import typer

FAILED = 1
"""The command ran, and found a fault or could not finish."""
NOT_STARTED = 2
"""The command line was refused, or `serve` or `ask` cannot start with its settings."""


def fail(reason: object, code: int = NOT_STARTED) -> NoReturn:
    typer.echo(f"Error: {reason}", err=True)
    raise typer.Exit(code)
