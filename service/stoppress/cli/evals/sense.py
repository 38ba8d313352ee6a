"""`stoppress eval sense`."""

from typing import Annotated

import typer

from stoppress.cli.evals.shared import Options, conduct, with_options
from stoppress.games.base import Language

_HEADLINES = 1000


@with_options
def sense(
    options: Options,
    language: Annotated[Language, typer.Option(help="The language of the headlines.")] = "en",
) -> None:
    """How well the validator tells headlines from nonsense.

    --data is a CSV with the columns `headline` and `label` (headline, salad or mash).
    """
    from stoppress.evaluation.sense import Sense, load_items

    conduct(
        Sense(),
        lambda: load_items(options.data, language, options.limit or _HEADLINES, options.seed),
        options,
        default_model="none",
    )
