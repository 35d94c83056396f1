import subprocess
import sys
import zipfile

import psutil
from playwright.sync_api import expect

from tests.driving import ROOT, plot, serving


def test_the_wheel_serves_from_any_folder_on_loopback_and_compiles_in_view(visit, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name.split("/")[0] for name in wheel.namelist() if "dist-info" not in name} == {
            "tsne_core"
        }
        wheel.extractall(tmp_path / "installed")
    (tmp_path / "elsewhere").mkdir()
    env = {"PYTHONPATH": str(tmp_path / "installed"), "NUMBA_CACHE_DIR": str(tmp_path / "kernels")}

    with serving(cwd=tmp_path / "elsewhere", env=env) as server:
        page = visit(f"{server.url}/sizes")
        expect(page.get_by_text("Starting the t-SNE engine")).to_be_visible()
        plot(page)
        sockets = psutil.Process(server.pid).net_connections()
        assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
