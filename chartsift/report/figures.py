"""Draws plots in the frame's colours, and embeds them as images so that a page needs no other file."""

import warnings
from base64 import b64encode
from io import BytesIO
from typing import Any

from markupsafe import Markup
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure

# Distinct under the common kinds of colour blindness.
COLOURS = ["#0b6e8a", "#d1600f", "#3d8b4f", "#8a4f9e", "#b8921a", "#5b6b7a"]
ALERT, MUTED, GRID = "#b3261e", "#5b6b7a", "#e3e8ec"


def new_plot(x_label: str = "", y_label: str = "", size: tuple[float, float] = (5.0, 3.6)) -> Axes:
    """Start an empty plot in the reports' style. Its `size` is in inches."""
    axes = Figure(figsize=size, layout="constrained").subplots()
    axes.set_prop_cycle(color=COLOURS)
    axes.set(xlabel=x_label, ylabel=y_label, axisbelow=True)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color=GRID)
    return axes


def time_plot(label: str, height: float) -> Axes:
    """Start a plot over dates that is as wide as the page."""
    axes = new_plot(y_label=label, size=(11.0, height))
    # Fixed margins line the plots up, and halve the time that each takes to draw.
    figure: Any = axes.figure
    figure.set_layout_engine(None)
    figure.subplots_adjust(left=0.125, right=0.99, bottom=0.42 / height, top=1 - 0.28 / height)
    locator = AutoDateLocator(minticks=3, maxticks=9)
    axes.xaxis.set(major_locator=locator, major_formatter=ConciseDateFormatter(locator))
    return axes


def legend_above(axes: Axes) -> None:
    """Put the legend in one row above the plot, where it covers no data."""
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=6, frameon=False, fontsize=9, borderaxespad=0)


def embed(axes: Axes, description: str) -> Markup:
    """Return the plot as an `<img>` element, with `description` as its text alternative."""
    figure = axes.get_figure()
    assert isinstance(figure, Figure)
    for text in figure.findobj(lambda artist: hasattr(artist, "set_parse_math")):
        text.set_parse_math(False)  # type: ignore[attr-defined]  # a "$" in a user's label is not TeX
    image = BytesIO()
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "chartsift"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the browser draws the text, with its own fonts
        figure.savefig(image, format="svg", metadata={"Date": None})
    return Markup('<img class="plot" alt="{}" src="data:image/svg+xml;base64,{}">').format(
        description, b64encode(image.getvalue()).decode()
    )
