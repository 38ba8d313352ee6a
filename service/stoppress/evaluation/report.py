"""Findings as a terminal table, as JSON, and as one self-contained page."""

import io
from collections.abc import Sequence
from importlib.resources import files
from typing import Literal

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup
from rich import box
from rich.console import Group
from rich.table import Table
from rich.text import Text

from stoppress.evaluation.findings import Figure, Findings
from stoppress.evaluation.runlog import Plan

_COLUMNS = ("Value", "95% interval", "Chance", "Count", "Cards")


class Result(Findings):
    """Findings with where they came from: what `--json` prints."""

    version: Literal[1] = 1
    eval: str
    plan: Plan | None = None
    log: str | None = None
    report: str | None = None


def verdicts(findings: Findings, contenders: Sequence[str]) -> list[str]:
    """For each contender after the first, where it differs from the first beyond the interval."""
    first, *rivals = contenders
    lines = []
    for rival in rivals:
        # A subject is a contender, or one of its entrants, as in "local: hard".
        gaps = {
            f"{figure.measure}{entrant}": figure
            for figure in findings.figures
            if (entrant := figure.subject.removeprefix(rival))[:1] in ("", ":")
            and figure.versus == first + entrant
        }
        clear = [f"{name} {_cells(gap)[0]}" for name, gap in gaps.items() if _leaves_out_zero(gap)]
        found = "; ".join(clear) or "no difference is beyond its interval, at this --limit"
        if gaps:
            lines.append(f"{rival} against {first}: {found}.")
    return lines


def _leaves_out_zero(gap: Figure) -> bool:
    low, high = gap.estimate.low, gap.estimate.high
    return low is not None and high is not None and not low <= 0 <= high


def as_table(result: Result) -> Group:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    table.add_column(f"stoppress eval {result.eval}", overflow="fold")
    for column in _COLUMNS:
        table.add_column(column, justify="right", no_wrap=True)
    for measure, figures in result.by_measure().items():
        table.add_row(Text(_printable(measure), style="bold"))
        for figure in figures:
            table.add_row(Text(f"  {_printable(_label(figure))}"), *_cells(figure))
    places = {"Log": result.log, "Report": result.report}
    footer = [*result.notes, *(f"{name}: {path}" for name, path in places.items() if path)]
    return Group(table, *(Text(_printable(line)) for line in footer))


def as_html(result: Result) -> str:
    template = files(__package__).joinpath("report.html.jinja").read_text(encoding="utf-8")
    page = Environment(autoescape=True, undefined=StrictUndefined).from_string(template)
    return page.render(result=result, columns=_COLUMNS, label=_label, cells=_cells, plot=_plot)


def _label(figure: Figure) -> str:
    return f"{figure.subject} − {figure.versus}" if figure.versus else figure.subject


def _cells(figure: Figure) -> tuple[str, ...]:
    def shown(number: float | None) -> str:
        sign = "+" if figure.versus and number else ""
        if number is None:
            return "–"
        if figure.unit == "rate":
            return f"{number:{sign}.1%}"
        digits = 0 if abs(figure.estimate.value or 0) >= 100 else 2
        return f"{number:{sign}.{digits}f}{' s' if figure.unit == 'seconds' else ''}"

    estimate = figure.estimate
    interval = "–" if estimate.low is None else f"{shown(estimate.low)} to {shown(estimate.high)}"
    counts = str(estimate.count), str(estimate.cards)
    return shown(estimate.value), interval, shown(figure.chance), *counts


def _printable(text: str) -> str:
    """Without the control characters by which data could steer a terminal."""
    return "".join(char if char.isprintable() else " " for char in text)


def _plot(figures: Sequence[Figure]) -> Markup:
    """Dots with their intervals, and a dashed mark at chance, as inline SVG."""
    import matplotlib
    from matplotlib.figure import Figure as Canvas
    from matplotlib.ticker import PercentFormatter

    rows = [(f, f.estimate.value) for f in figures if f.estimate.value is not None and not f.versus]
    if len(rows) < 2 and all(figure.chance is None for figure, _ in rows):
        return Markup()
    with matplotlib.rc_context({"svg.fonttype": "none", "text.parse_math": False}):
        canvas = Canvas(figsize=(7.5, 0.55 + 0.28 * len(rows)))
        axes = canvas.subplots()
        for row, (figure, value) in enumerate(rows):
            low, high = figure.estimate.low, figure.estimate.high
            if low is not None and high is not None:
                axes.hlines(row, low, high, color="#222222")
            if figure.chance is not None:
                axes.vlines(figure.chance, row - 0.5, row + 0.5, "#777777", "dashed")
            axes.plot(value, row, "o", color="#c8102e")
        axes.set_yticks(range(len(rows)), [_printable(figure.subject) for figure, _ in rows])
        axes.set_ylim(len(rows) - 0.5, -0.5)
        axes.spines[["top", "right"]].set_visible(False)
        if figures[0].unit == "rate":
            axes.xaxis.set_major_formatter(PercentFormatter(1))
        svg = io.StringIO()
        blank = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        canvas.savefig(svg, format="svg", bbox_inches="tight", metadata=blank)
    drawing = svg.getvalue()
    return Markup(drawing[drawing.index("<svg") :])
