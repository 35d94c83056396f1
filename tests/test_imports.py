import re

from tests.driving import ROOT


def test_scikit_learn_is_only_imported_one_thread_at_a_time():
    late_import = re.compile(r"^(.*)\n(?: +(?:from|import) (?:sklearn|hdbscan).*\n)+", re.MULTILINE)
    sources = [path.read_text("utf-8") for path in (ROOT / "tsne_core").rglob("*.py")]
    lines_before = {line.strip() for source in sources for line in late_import.findall(source)}
    assert lines_before == {"with imports.ONE_AT_A_TIME:"}
