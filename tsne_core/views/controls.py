"""Controls as plain data: what they allow, and how their values are spelled in a link."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, fields
from typing import Any

from tsne_core.settings import METHOD_NAMES, Settings

Values = Mapping[str, Any]  # by control key
LINK_VERSION = "1"


@dataclass(frozen=True)
class Control:
    key: str  # its name in links
    label: str
    _: KW_ONLY
    default: Any
    help: str | None = None
    more: bool = False  # folded away under "More"

    def parse(self, text: str) -> Any:
        """The value that a link spells, or a ValueError that says what is allowed."""
        raise NotImplementedError


@dataclass(frozen=True)
class Slider(Control):
    """A number. The handle rests on `stops`; a link may also name a value between them."""

    stops: Sequence[float]  # ascending; whole numbers only, if `whole`
    whole: bool = False
    unit: str = ""
    zero: str = ""  # what 0 stands for, such as "auto"

    def display(self, value: float) -> str:
        return self.zero if self.zero and value == 0 else f"{value:,.10g}{self.unit}"

    def parse(self, text: str) -> float:
        low, high = self.stops[0], self.stops[-1]
        try:
            value = float(text)
        except ValueError:
            value = float("nan")
        if not low <= value <= high or (self.whole and not value.is_integer()):
            kind = "a whole number" if self.whole else "a number"
            raise ValueError(f"{self.label} must be {kind} from {low:,} to {high:,} here")
        return int(value) if value.is_integer() else value


@dataclass(frozen=True)
class Choice(Control):
    options: Mapping[str, str]  # from the slug that links use to the text that readers see

    def parse(self, text: str) -> str:
        slug = text.strip().lower()
        if slug not in self.options:
            raise ValueError(f"{self.label} must be one of {', '.join(self.options)}")
        return slug


@dataclass(frozen=True)
class Code(Control):
    """A short identifier, which has no widget."""

    def parse(self, text: str) -> str:
        if not re.fullmatch(r"[0-9a-z-]{0,20}", text.lower()):
            raise ValueError(f"{self.label} must be a code of letters and digits")
        return text.lower()


def defaults(controls: Iterable[Control]) -> dict[str, Any]:
    return {control.key: control.default for control in controls}


def read_link(spelled: Mapping[str, str], controls: Iterable[Control]) -> tuple[Values, list[str]]:
    """Each control's value, and a sentence for each one that had to fall back on its default."""
    values, problems = {}, []
    if spelled.get("v", LINK_VERSION) != LINK_VERSION:
        problems.append("This link is from another version of the app, so the picture may differ.")
    for control in controls:
        values[control.key] = control.default
        try:
            if control.key in spelled:
                values[control.key] = control.parse(spelled[control.key])
        except ValueError as error:
            problems.append(f"{error}, so it is back at its default.")
    return values, problems


def write_link(values: Values) -> dict[str, str]:
    """Every value is spelled out, so that a later change of defaults cannot change the picture."""
    return {"v": LINK_VERSION, **{key: str(each) for key, each in values.items() if each != ""}}


def settings_of(values: Values) -> Settings:
    """The settings among a page's values. Zero means "automatic" or "none" where there is one."""
    chosen = {each.name: values[each.name] for each in fields(Settings) if each.name in values}
    for name in ("learning_rate", "steps", "second_perplexity"):
        chosen[name] = chosen.get(name) or None
    return Settings(**chosen)


_PERPLEXITIES = (
    *range(2, 50),
    *range(50, 100, 5),
    *range(100, 200, 20),
    *range(200, 500, 50),
    *range(500, 1001, 100),
)


def perplexity(most: int = 100, default: int = 30) -> Slider:
    stops = (*(stop for stop in _PERPLEXITIES if stop < most), most)
    meaning = "Roughly, how many neighbours each point tries to keep near."
    return Slider("perplexity", "Perplexity", stops, default=min(default, most), help=meaning)


SEED = Slider(
    "seed",
    "Seed",
    range(100),
    whole=True,
    default=0,
    help="Picks the random starting picture. t-SNE’s PCA start does not use it.",
)
DATA_SEED = Slider(
    "data_seed",
    "Data seed",
    range(100),
    whole=True,
    default=0,
    help="Draws a fresh sample.",
    more=True,
)
INIT = Choice("init", "Init (starting picture)", {"pca": "PCA", "random": "Random"}, default="pca")
METHOD = Choice(
    "method",
    "Method",
    {slug: name for slug, name in METHOD_NAMES.items() if slug != "pca"},
    default="tsne",
    help="Try another implementation, or another method. All are slower, and UMAP's first run "
    "takes a while. UMAP and densMAP use the perplexity as their number of neighbours.",
    more=True,
)
RATIOS = (1, 1.5, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 25, 30)


def spread(default: float) -> Slider:
    meaning = "How many times as wide the last cluster is as the first."
    return Slider("spread", "Cluster spread", RATIOS, unit="×", default=default, help=meaning)


def gap(default: float) -> Slider:
    meaning = "How many times as long the last gap is as the first."
    return Slider("gap", "Cluster gap", RATIOS, unit="×", default=default, help=meaning)
