"""Where the data comes from, and how it is read."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from tsne_core.audit import EXAMPLE
from tsne_core.names import quoted
from tsne_core.reading import Choices, File, Reading, Space, Table, read_table, understand
from tsne_core.reading.limits import FILE_SIZE, ROWS
from tsne_core.ui import link
from tsne_core.ui.text import plain
from tsne_core.ui.your_data import allowance, preview, uploads
from tsne_core.ui.your_data.desk import Desk
from tsne_core.views.catalogue import CATALOGUE, DATASET
from tsne_core.views.controls import Values

SOURCE = replace(
    DATASET,
    label="Or try it on",
    options={"example": "An example file", **DATASET.options},
    default="example",
)
STEPS = {"standardise": "Standardise", "cosine": "Cosine", "pca": "PCA first"}


def read_link(desk: Desk) -> Values:
    """The link names built-in data only: never an upload, its columns or its groups."""
    entry = CATALOGUE.get(link.peek([SOURCE])["dataset"])
    note = "Your data does not travel with this link. To share the result, download the report."
    controls = [SOURCE, *(entry.controls if entry else ())]
    values = link.read(controls, share_note=note if desk.file else "")
    if desk.file is None:
        desk.turn_to([values[control.key] for control in controls])
    return values


def choose(desk: Desk, values: Values) -> None:
    """The uploader, and beside it the built-in data or the file that was uploaded."""
    if desk.file is None:
        formats = (
            f"CSV, TSV, xlsx, Parquet, npy, npz or h5ad, up to {ROWS.most:,} rows. Only you see "
            "it, and it is let go of soon after you leave."
        )
        _uploader(desk, "file", "Your file", formats)
        entry = CATALOGUE.get(values["dataset"])
        controls = entry.controls if entry else ()
        link.widget(SOURCE, values, resets=[control.key for control in controls])
        link.widgets([replace(control, more=True) for control in controls], values)
        return
    st.text(" + ".join(file.name for file in (desk.file, desk.metadata) if file))
    with st.container(horizontal=True, gap="xsmall"):
        st.button("Remove", on_click=desk.clear)
        with st.popover("Add labels"):
            meaning = "A row for each row of the data, such as the Embedding Projector's metadata."
            _uploader(desk, "metadata", "Labels or coordinates", meaning)


def _uploader(desk: Desk, role: str, label: str, meaning: str) -> None:
    key = f"your-{role}-upload-{desk.offers}"  # a new key empties the widget
    st.file_uploader(
        label,
        key=key,
        help=meaning,
        max_upload_size=max(FILE_SIZE.most, 1),
        on_change=desk.take_upload,
        args=(key, role),
    )


def read(desk: Desk, values: Values, summary: DeltaGenerator, details: DeltaGenerator) -> Reading:
    """The data as the visitor's choices have it. If it is unusable, say why and end the script."""
    if desk.refusal:
        summary.error(desk.refusal)
    if desk.file is None and (entry := CATALOGUE.get(values["dataset"])):
        reading = desk.remembered("reading", None, lambda: Reading.of(entry.dataset(values)))
        _summarise(desk, reading, summary, entry.credit)
        return reading

    file = desk.file or desk.remembered("example", None, lambda: File.open(EXAMPLE))
    space = _choose_space(desk)
    form = preview.chosen_format(desk)

    def tabulated() -> Table:
        return (
            uploads.table_in(file, desk.metadata, form)
            if desk.file
            else read_table(file, None, form)
        )

    with _explaining(summary, f"Reading {file.name}…") as problems:
        table = desk.remembered("table", form, tabulated)
    panel = details.expander("What was read: change features, label and more", bool(desk.file))
    with panel:
        preview.format_widgets(desk, None if problems else table)
    if problems:
        st.stop()

    def understood(choices: Choices) -> Reading:
        desk.audit = None  # it holds the reading that this one replaces
        if desk.file:
            return uploads.reading_of(table, choices, file.name)
        # The example is public, so all visitors can share its pictures.
        reading = understand(table, choices, file.name)
        return replace(reading, dataset=replace(reading.dataset, private_cache=None))

    with panel:
        choices = replace(preview.column_widgets(desk, table, form), space=space)
    with _explaining(summary, "Preparing the rows…") as problems:
        reading = desk.remembered("reading", (form, choices), lambda: understood(choices))
    if problems:
        st.stop()
    with panel:
        preview.notes(reading)
    _summarise(desk, reading, summary, "" if desk.file else "a simulated example")
    return reading


@contextmanager
def _explaining(place: DeltaGenerator, doing: str) -> Iterator[list[str]]:
    """Show that work is going on, and then the cause if it fails."""
    problems: list[str] = []
    with place:
        try:
            with st.spinner(plain(doing), show_time=True):
                yield problems
        except ValueError as error:
            problems.append(str(error))
            st.error(without_options(error))
            if isinstance(error, allowance.NoRoom):
                st.button("Try again")


def without_options(error: ValueError) -> str:
    """A message without its hints at the command's options."""
    return plain(re.sub(r" \(--[a-z-]+\)", "", str(error)))


def _choose_space(desk: Desk) -> Space:
    steps = st.pills(
        "The truth",
        list(STEPS),
        selection_mode="multi",
        format_func=STEPS.__getitem__,
        **desk.kept("space"),
        help="With none of these, the truth is the Euclidean distance between the rows as given.",
    )
    pca = st.number_input("Components", 1, 1000, 50, **desk.kept("pca")) if "pca" in steps else None
    return Space("standardise" in steps, "cosine" in steps, pca)


def _summarise(desk: Desk, reading: Reading, place: DeltaGenerator, credit: str = "") -> None:
    counts = f"{len(reading.dataset):,} rows, {len(reading.roles.features):,} features"
    if reading.roles.label:
        counts += f", {len(reading.dataset.group_names):,} groups"
        if desk.file:
            counts += f" by {plain(quoted(reading.roles.label))}"
    if incomplete := reading.dropped.get("incomplete"):
        counts += f"; incomplete rows dropped: {len(incomplete):,}"
    source = f" Data: {credit}." if credit else ""
    place.markdown(f"{counts}. The truth is **{reading.space}**.{source}")
    if reading.dominant:
        steps = {desk.key("space"): [*st.session_state[desk.key("space")], "standardise"]}
        with place.container(horizontal=True, vertical_alignment="center", key="your-dominant"):
            st.warning(plain(reading.dominant))
            st.button("Standardise them", on_click=st.session_state.update, args=[steps])
