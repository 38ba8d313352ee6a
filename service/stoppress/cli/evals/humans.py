"""`stoppress eval humans`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from stoppress.cli.evals.shared import Json, Report, plain_errors, publish
from stoppress.cli.options import Database


def humans(
    db: Database = None,
    data: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="A SQLite file, in place of --db."),
    ] = None,
    report: Report = None,
    json: Json = False,
) -> None:
    """How often the bots fooled people in your stored games.

    The figures are given for each bot, model and prompt.
    """
    from stoppress.evaluation.humans import fooled_people
    from stoppress.games.tabloid.rules import TABLOID
    from stoppress.rooms.archive import stored_games
    from stoppress.rooms.storage.database import DatabaseUnusable, default_url, parse_url

    with plain_errors(DatabaseUnusable):
        url = f"sqlite:///{data}" if data else db or default_url()
        never_served = url == default_url() and not Path(str(parse_url(url).database)).exists()
        with redirect_stdout(sys.stderr):
            findings = fooled_people(() if never_served else stored_games(url, TABLOID))
        publish("humans", findings, report=report, json=json)
