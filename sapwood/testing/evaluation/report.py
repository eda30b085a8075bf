"""What an evaluation found, as figures, a table, JSON and a plot."""

import math
from collections import Counter
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from statistics import NormalDist, fmean, median

import msgspec
from msgspec import Struct
from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from sapwood.errors import SapwoodError
from sapwood.extras import require

FORMAT_VERSION = 1
_Z = NormalDist().inv_cdf(0.975)
_REASONS_SHOWN = 8
_SEEDS_SHOWN = 6


class Outcome(Struct, frozen=True):
    """One seed. `seconds` is game time, `reason` why it failed, and `measures` what the scenario noted."""

    seed: int
    success: bool
    seconds: float = 0.0
    deaths: int = 0
    model_calls: int = 0
    reason: str = ""
    measures: dict[str, float] = {}
    recording: str | None = None


class _Shown(Struct, frozen=True):
    """Prints as a table, and saves itself."""

    @property
    def reports(self) -> Sequence["Report"]:
        raise NotImplementedError

    def summary(self) -> dict[str, object]:
        raise NotImplementedError

    def to_json(self) -> str:
        return msgspec.json.format(
            msgspec.json.encode({"version": FORMAT_VERSION, **self.summary()})
        ).decode()

    def save(self, path: str | PathLike[str]) -> None:
        """Write JSON to a .json file, or the plot to a .png, .svg or .pdf one."""
        path = check_destination(path)
        try:
            if path.suffix.lower() == ".json":
                path.write_text(self.to_json() + "\n", encoding="utf-8")
            else:
                _plot(self.reports, path)
        except OSError as error:
            raise SapwoodError(f"Cannot write {path}: {error.strerror}. Choose another place.") from error

    def __rich__(self) -> RenderableType:
        tables = _table(self.reports), *_measures(self.reports)
        return Group(*tables, *(line for report in self.reports for line in _failures(report)))

    def __str__(self) -> str:
        console = Console(width=110, color_system=None)
        with console.capture() as capture:
            console.print(self)
        return capture.get().rstrip()


class Report(_Shown, frozen=True):
    """One tree on one scenario, with its outcomes in the order of the seeds."""

    scenario: str
    tree: str
    outcomes: tuple[Outcome, ...]

    @property
    def reports(self) -> Sequence["Report"]:
        return (self,)

    @property
    def failures(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if not outcome.success]

    @property
    def successes(self) -> int:
        return len(self.outcomes) - len(self.failures)

    @property
    def rate(self) -> float:
        return self.successes / len(self.outcomes)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the rate."""
        runs, won = len(self.outcomes), self.successes
        middle, spread = won + _Z**2 / 2, _Z * math.sqrt(won * (runs - won) / runs + _Z**2 / 4)
        return max(0.0, (middle - spread) / (runs + _Z**2)), min(1.0, (middle + spread) / (runs + _Z**2))

    @property
    def times(self) -> list[float]:
        """The game seconds that the successes took, shortest first."""
        return sorted(outcome.seconds for outcome in self.outcomes if outcome.success)

    @property
    def deaths(self) -> int:
        return sum(outcome.deaths for outcome in self.outcomes)

    @property
    def model_calls(self) -> int:
        return sum(outcome.model_calls for outcome in self.outcomes)

    @property
    def measures(self) -> dict[str, list[float]]:
        """Each measure's values, from the seeds that noted it as a number."""
        found: dict[str, list[float]] = {}
        for outcome in self.outcomes:
            for name, value in outcome.measures.items():
                if isinstance(value, int | float):
                    found.setdefault(name, []).append(value)
        return found

    @property
    def means(self) -> dict[str, float]:
        return {name: fmean(values) for name, values in self.measures.items()}

    def summary(self) -> dict[str, object]:
        names = "scenario tree successes rate interval deaths model_calls means".split()  # noqa: SIM905
        figures = {name: getattr(self, name) for name in names}
        return figures | {
            "median_seconds": median(self.times) if self.times else None,
            "outcomes": self.outcomes,
        }


class Comparison(_Shown, frozen=True):
    """Two trees on the same seeds."""

    first: Report
    second: Report

    @property
    def reports(self) -> Sequence[Report]:
        return self.first, self.second

    @property
    def wins(self) -> tuple[list[int], list[int]]:
        """The seeds on which only the first succeeded, and those on which only the second did."""
        pairs = list(zip(self.first.outcomes, self.second.outcomes, strict=True))
        return [a.seed for a, b in pairs if a.success > b.success], [
            a.seed for a, b in pairs if a.success < b.success
        ]

    @property
    def p_value(self) -> float:
        """The chance of wins as lopsided as these between equal trees: McNemar's exact test."""
        fewer, more = sorted(map(len, self.wins))
        return min(1.0, 2 * sum(math.comb(fewer + more, n) for n in range(fewer + 1)) / (1 << fewer + more))

    def summary(self) -> dict[str, object]:
        return {
            "reports": [report.summary() for report in self.reports],
            "wins": self.wins,
            "p_value": self.p_value,
        }

    def __rich__(self) -> RenderableType:
        first, second = map(len, self.wins)
        verdict = f"Seeds won by only {self.first.tree}: {first}; by only {self.second.tree}: {second}"
        return Group(super().__rich__(), Text(f"{verdict} (p = {self.p_value:.2g})"))


def check_destination(path: str | PathLike[str]) -> Path:
    """Refuse a path that `save` could not write to."""
    path = Path(path).expanduser()
    if path.suffix.lower() not in (".json", ".png", ".svg", ".pdf"):
        raise SapwoodError(f"Cannot tell the format of {path}; end its name in .json, .png, .svg or .pdf.")
    if not path.parent.is_dir():
        raise SapwoodError(f"Cannot write {path}: there is no folder {path.parent}. Make it first.")
    if path.suffix.lower() != ".json":
        require("matplotlib")
    return path


def _clock(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes}:{rest:02}"


def _table(reports: Sequence[Report]) -> Table:
    headings = "tree", "successes", "95% interval", "median time", "longest", "deaths", "model calls"
    table = Table(*headings, title=Text(reports[0].scenario), title_justify="left")
    for report in reports:
        times, (low, high) = report.times, report.interval
        table.add_row(
            Text(report.tree),
            f"{report.successes}/{len(report.outcomes)} ({report.rate:.0%})",
            f"{low:.0%} to {high:.0%}",
            *((_clock(median(times)), _clock(times[-1])) if times else "--"),
            str(report.deaths),
            str(report.model_calls),
        )
    return table


def _measures(reports: Sequence[Report]) -> list[Table]:
    several, measured = len(reports) > 1, [(report.tree, report.measures) for report in reports]
    table = Table("measure", *["tree"] * several, "mean", "least", "most", "total", "seeds")
    for name in dict.fromkeys(name for _, measures in measured for name in measures):
        for tree, measures in measured:
            if values := measures.get(name):
                figures = fmean(values), min(values), max(values), sum(values), len(values)
                table.add_row(Text(str(name)), *[Text(tree)] * several, *map(_figure, figures))
    return [table] if table.rows else []


def _figure(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"


def _failures(report: Report) -> list[Text]:
    reasons = Counter(outcome.reason for outcome in report.failures)
    lines = []
    for reason, count in reasons.most_common(_REASONS_SHOWN):
        seeds = [str(outcome.seed) for outcome in report.failures if outcome.reason == reason]
        shown = ", ".join(seeds[:_SEEDS_SHOWN]) + (
            f" and {count - _SEEDS_SHOWN} more" if count > _SEEDS_SHOWN else ""
        )
        lines.append(f"{report.tree}, seed {shown}: {reason}")
    if len(reasons) > _REASONS_SHOWN:
        lines.append(f"{report.tree}: {len(reasons) - _REASONS_SHOWN} more reasons are in the JSON")
    if kept := next((outcome.recording for outcome in report.failures if outcome.recording), None):
        lines.append(f"Each failure is recorded: sapwood replay {kept}")
    return [Text(line) for line in lines]


def _plot(reports: Sequence[Report], path: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    figure = Figure(figsize=(7, 4.2), layout="constrained")
    axes = figure.add_subplot(xlabel="game minutes", ylabel="seeds that have succeeded", ylim=(-0.02, 1.02))
    end = max(outcome.seconds for report in reports for outcome in report.outcomes) / 60 or 1
    for place, report in enumerate(reports):
        runs, (low, high), edge = len(report.outcomes), report.interval, end * (1.04 + 0.03 * place)
        minutes = [0, *(seconds / 60 for seconds in report.times), edge]
        shares = [won / runs for won in (*range(report.successes + 1), report.successes)]
        [line] = axes.step(minutes, shares, where="post", label=f"{report.tree}: {report.successes}/{runs}")
        axes.vlines(edge, low, high, line.get_color(), linewidth=5, alpha=0.4)
    axes.set_title(f"{reports[0].scenario} (bars: 95% interval)", parse_math=False)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, dpi=130)
