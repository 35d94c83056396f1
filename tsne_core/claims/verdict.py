"""Two answers that are kept apart, and the verdict that follows from the pair."""

from collections.abc import Sequence
from dataclasses import dataclass

from tsne_core.claims.claim import KINDS, Claim
from tsne_core.claims.evidence import Evidence
from tsne_core.claims.landscape import DEEPEST
from tsne_core.names import listed, quoted, times

MARGIN = 1.2


def strays_in_words(names: Sequence[str]) -> str:
    which = listed(names, spell=quoted)
    return f"Some rows of {which} are drawn far from their group, which inflates the drawn radius."


@dataclass(frozen=True)
class Finding:
    """A claim, checked. It counts as true, or as shown, from a ratio of `margin`."""

    claim: Claim
    data: Evidence
    drawn: tuple[float, ...]  # the ratio in each picture
    margin: float = MARGIN
    with_strays: tuple[str, ...] = ()  # groups whose drawn radius comes from a few far points

    @property
    def shown(self) -> tuple[bool, ...]:
        return tuple(bool(ratio >= self.margin) for ratio in self.drawn)

    @property
    def verdict(self) -> str:
        if self.data.low >= self.margin:
            return "holds" if all(self.shown) else "data-only"
        if self.data.high < self.margin:
            return "picture-only" if all(self.shown) else "false"
        return "unclear"

    @property
    def sentence(self) -> str:
        count, total = sum(self.shown), len(self.shown)
        if total == 1:
            pictures = "the picture shows it" if count else "the picture does not show it"
        elif count == total:
            pictures = f"all {total} pictures show it"
        else:
            pictures = f"{count or 'none'} of the {total} pictures show{'s' * (count < 2)} it"
        only, although = ("only ", "although") if count else ("", "and")
        return {
            "holds": f"The data says that {self.claim}, and {pictures}.",
            "data-only": f"The data says that {self.claim}, but {only}{pictures}.",
            "picture-only": f"The data does not say that {self.claim}, although {pictures}.",
            "false": f"The data does not say that {self.claim}, {although} {pictures}.",
            "unclear": f"The data cannot settle whether {self.claim}, by the margin of "
            f"{self.margin:g}×; {pictures}.",
        }[self.verdict]

    def written(self, ratio: float) -> str:
        """One of this finding's ratios as text."""
        bottomless = self.claim.kind == "separate" and ratio >= DEEPEST
        return "over " * bottomless + times(ratio, precise=True)

    @property
    def data_says(self) -> str:
        value, low, high = map(self.written, (self.data.value, self.data.low, self.data.high))
        interval = f" (95% interval {low} to {high})" if low != high else ""
        measured = f"In the data, {KINDS[self.claim.kind].measure} is {value}{interval}."
        if self.claim.kind == "separate" and self.data.high < self.margin:
            return f"{measured} No gap was found, but groups that touch can still differ."
        return measured + " That is the other way round." * self._is_reversed(self.data.high)

    @property
    def pictures_say(self) -> str:
        least, most = self.written(min(self.drawn)), self.written(max(self.drawn))
        drawn = f"Drawn, it is {least}." if least == most else f"Drawn, it is {least} to {most}."
        drawn += " That is the other way round." * self._is_reversed(max(self.drawn))
        return f"{drawn} {strays_in_words(self.with_strays)}" if self.with_strays else drawn

    def _is_reversed(self, ratio: float) -> bool:
        """Whether the claim would count with its two sides swapped."""
        return self.claim.kind in ("wider", "closer", "larger") and bool(ratio * self.margin <= 1)
