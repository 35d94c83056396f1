"""The `tsne-pitfalls` command."""

import argparse
import sys
from collections.abc import Sequence

from tsne_core.commands import audit, export, reproduce, serve

SUBCOMMANDS = {"export": export, "audit": audit, "reproduce": reproduce}


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="tsne-pitfalls", description=serve.__doc__)
    serve.add_arguments(parser)
    parser.set_defaults(run=serve.run)
    subparsers = parser.add_subparsers(title="other commands", metavar="COMMAND")
    for name, module in SUBCOMMANDS.items():
        summary = (module.__doc__ or "").splitlines()[0]
        subparser = subparsers.add_parser(name, help=summary, description=module.__doc__)
        module.add_arguments(subparser)
        subparser.set_defaults(run=module.run)
    arguments = parser.parse_args(argv)
    try:
        return arguments.run(arguments)
    except (ValueError, OSError) as error:
        print(f"tsne-pitfalls: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
