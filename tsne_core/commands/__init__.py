"""One module per subcommand, each with `add_arguments` and `run`. Heavy imports go inside `run`."""

import sys


def show(text: str) -> None:
    """Print a result. A console that cannot show one character should not lose it all."""
    print(text.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding))
