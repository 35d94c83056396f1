"""What is shown, as plain data. The app, the static site and the report all draw from it."""
