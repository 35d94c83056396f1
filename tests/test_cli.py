import subprocess
import sys


def test_help_imports_neither_numba_nor_streamlit():
    command = [sys.executable, "-X", "importtime", "-m", "tsne_core.cli", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "--port" in result.stdout
    assert "argparse" in imported
    assert not imported & {"numba", "streamlit", "numpy"}
