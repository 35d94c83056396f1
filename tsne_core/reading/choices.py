"""The user's choices, and the role that each column has once the guesses fill in the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tsne_core.names import find_name, listed
from tsne_core.reading import roles
from tsne_core.reading.space import Space
from tsne_core.reading.table import Table


@dataclass(frozen=True)
class Choices:
    """What to make of a table. None leaves a choice to be guessed; "" and () mean "none"."""

    label: str | None = None
    features: Sequence[str] | None = None
    ignore: Sequence[str] = ()
    picture: Sequence[str] | None = None  # the two columns of an existing picture
    drop_incomplete: bool = False
    space: Space = field(default_factory=Space)


@dataclass(frozen=True, eq=False)
class Roles:
    features: list[str]
    label: str | None
    picture: tuple[str, ...]
    ignored: dict[str, str]  # each other column, and why it is no feature


def assign_roles(table: Table, choices: Choices) -> Roles:
    names = [column.name for column in table.columns]
    known = dict.fromkeys([*table.sparse_names, *names])

    def found(typed: Sequence[str]) -> list[str]:
        return [name if name in known else find_name(name, list(known), "column") for name in typed]

    reasons = roles.set_aside(table.columns)
    ignore = set(found(choices.ignore))
    chosen = None if choices.features is None else set(found(choices.features))
    free = [c for c in table.columns if c.name not in ignore and c.name not in (chosen or ())]
    label = roles.guess_label(free, reasons) if choices.label is None else choices.label
    likeliest_first = sorted(names, key=lambda name: name not in reasons)  # an error lists a few
    label = find_name(label, likeliest_first, "column") if label else None
    axes = roles.find_picture(free) or () if choices.picture is None else choices.picture
    picture = tuple(find_name(name, names, "column") for name in axes)
    if len(set(picture)) not in (0, 2) or len(picture) > 2:
        raise ValueError(f"A picture needs two different columns, not {listed(picture)}.")

    if chosen is not None:
        reasons = {name: reasons.get(name, "not chosen") for name in known if name not in chosen}
    reasons |= dict.fromkeys(ignore, "not chosen")
    taken = {label, *picture}
    features = [name for name in known if name not in reasons and name not in taken]
    ignored = {name: reasons[name] for name in known if name in reasons and name not in taken}
    return Roles(features, label, picture, ignored)
