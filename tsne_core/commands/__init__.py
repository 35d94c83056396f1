"""One module per subcommand, each with `add_arguments` and `run`. Heavy imports go inside `run`."""
