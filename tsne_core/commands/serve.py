"""Serve the t-SNE Pitfalls app."""

import argparse
import ipaddress
import socket
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the app inside the package; in a checkout it stands beside it.
SITE = _PACKAGE / "site" if (_PACKAGE / "site").is_dir() else _PACKAGE.parent
# Adapters of containers, virtual machines and VPNs, which a phone in the room cannot reach.
_VIRTUAL = (
    "docker",
    "br-",
    "bridge",
    "veth",
    "virbr",
    "vm",
    "vbox",
    "virtualbox",
    "tun",
    "utun",
    "tap",
    "wg",
    "tailscale",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="default: 8501, or the next free one")
    parser.add_argument("--address", help="where to listen (default: 127.0.0.1, this machine only)")
    parser.add_argument(
        "--lan", action="store_true", help="serve the local network, and print a QR code for phones"
    )
    parser.add_argument("--base-path", help="serve under /BASE_PATH, behind a proxy")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def run(arguments: argparse.Namespace) -> int:
    from streamlit.web import cli

    address, port = arguments.address or "127.0.0.1", arguments.port
    if arguments.lan:
        # Listening on the network's own address, the presenter's browser shows that address too,
        # and so every link and QR code in the app is one that a phone can open.
        is_chosen = arguments.address not in (None, "0.0.0.0")
        address, *others = [address] if is_chosen else network_addresses()
        port = port or 8501
        _announce(f"http://{address}:{port}/{(arguments.base_path or '').strip('/')}", others)
    options = {
        "server.address": address,
        "server.port": port,
        "server.baseUrlPath": arguments.base_path,
        "server.headless": arguments.no_browser or None,
        # Left unset on 0.0.0.0, it makes Streamlit ask a public service for this host's address.
        "browser.serverAddress": "localhost" if address == "0.0.0.0" else address,
    }
    flags = [f"--{name}={value}" for name, value in options.items() if value is not None]
    return cli.main(["run", str(SITE / "app.py"), *flags], standalone_mode=False) or 0


def network_addresses() -> list[str]:
    """This machine's addresses, likeliest first. Nothing is sent, so it works with no internet."""
    import psutil

    is_up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), ipaddress.ip_address(each.address))
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in is_up and each.family == socket.AF_INET
    ]
    found.sort(key=lambda pair: (pair[0], pair[1].is_link_local, not pair[1].is_private))
    usable = [str(address) for _, address in found if not address.is_loopback]
    if not usable:
        raise ValueError("This computer is on no network. Join the room's, or start a hotspot.")
    return usable


def _announce(url: str, others: list[str]) -> None:
    import segno

    segno.make(url, micro=False).terminal(border=2)
    print(f"Phones on the same network can open {url}", flush=True)
    if others:
        print(f"If they cannot, add --address with one of: {', '.join(others)}", flush=True)
