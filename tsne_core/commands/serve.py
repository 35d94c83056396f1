"""Serve the t-SNE Pitfalls app."""

import argparse
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the app inside the package; in a checkout it stands beside it.
SITE = _PACKAGE / "site" if (_PACKAGE / "site").is_dir() else _PACKAGE.parent


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="default: 8501, or the next free one")
    parser.add_argument(
        "--address", default="127.0.0.1", help="where to listen (default: this machine only)"
    )
    parser.add_argument("--base-path", help="serve under /BASE_PATH, behind a proxy")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def run(arguments: argparse.Namespace) -> int:
    from streamlit.web import cli

    options = {
        "server.address": arguments.address,
        "server.port": arguments.port,
        "server.baseUrlPath": arguments.base_path,
        "server.headless": arguments.no_browser or None,
    }
    flags = [f"--{name}={value}" for name, value in options.items() if value is not None]
    return cli.main(["run", str(SITE / "app.py"), *flags], standalone_mode=False) or 0
