"""Options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

from stoppress.cli.exits import fail

__all__ = ["Database", "DeckFolder", "Model", "PromptFolder", "fail"]

Model = Annotated[
    str,
    typer.Option(
        envvar="STOPPRESS_MODEL",
        help="The bots' language model: local (downloaded on first use), "
        "local:<hub name or file>, openai:<model> or none.",
    ),
]
Database = Annotated[
    str | None,
    typer.Option(
        envvar="STOPPRESS_DB",
        metavar="URL",
        help="Where games are stored: sqlite:///FILE or postgresql://USER@HOST/NAME.",
        show_default="stoppress.db in your data folder",
    ),
]
DeckFolder = Annotated[
    Path | None,
    typer.Option(help="A folder of your own decks: *.json for Tabloid, *.txt theme lists."),
]
PromptFolder = Annotated[
    Path | None, typer.Option(help="A folder whose files replace the prompts of the same name.")
]
