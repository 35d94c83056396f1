"""What all pages share: their names, their style and the plot script."""

import gzip
from functools import cache
from importlib.resources import files
from typing import Any

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from streamlit.delta_generator import DeltaGenerator
from streamlit.navigation.page import StreamlitPage

from tsne_core import runner
from tsne_core.views import wire


@cache
def asset(name: str) -> str:
    return (files("tsne_core.ui") / name).read_text("utf-8")


@st.cache_resource(show_spinner=False)
def component(name: str) -> Any:
    """The component whose script is NAME.js."""
    # Plotly's styles live in the document, so there can be no shadow root.
    return st.components.v2.component(
        name, html=f'<div class="tp-{name}"></div>', js=asset(f"{name}.js"), isolate_styles=False
    )


def dress() -> None:
    st.set_page_config(layout="wide", page_icon="🔍")
    st.html(f"<style>{asset('site.css')}</style>")


def stage() -> tuple[DeltaGenerator, DeltaGenerator, DeltaGenerator]:
    """The places for a page's main picture, for the controls beside it and the words under it.

    A phone shows them in that order, so that a control stays next to the picture it changes.
    """
    grid = st.container(key="stage")
    return grid.container(key="picture"), grid.container(key="side"), grid.container(key="words")


def script_of(slug: str) -> str:
    return f"pages/{slug.replace('-', '_')}.py"


def page(slug: str, title: str) -> StreamlitPage:
    return st.Page(script_of(slug), title=title, url_path=slug, default=slug == "home")


@cache
def script_path() -> str:
    """Named after its content, so that a browser may keep it for good."""
    return f"plots/{runner.key_of(wire.script())[:12]}.js"


@cache
def zipped_script() -> bytes:
    return gzip.compress(wire.script().encode(), compresslevel=4)


def _serve_script(request: Request) -> Response:
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return Response(wire.script(), headers=headers, media_type="text/javascript")
    headers["Content-Encoding"] = "gzip"
    return Response(zipped_script(), headers=headers, media_type="text/javascript")


def routes() -> list[Route]:
    base = st.get_option("server.baseUrlPath").strip("/")
    return [Route(f"/{base}/{script_path()}".replace("//", "/"), _serve_script)]
