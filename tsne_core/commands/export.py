"""Write the course as a static site, which needs no server and no network."""

import argparse
import sys
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="where to write the site")


def run(arguments: argparse.Namespace) -> int:
    from tsne_core.export import write_site

    write_site(arguments.folder, lambda name: print(f"Computing {name}", file=sys.stderr))
    print(f"Open {arguments.folder / 'index.html'}")
    return 0
