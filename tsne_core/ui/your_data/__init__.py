"""The parts of the page that audits a visitor's own data."""
