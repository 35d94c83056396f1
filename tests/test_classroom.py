import socket
from types import SimpleNamespace

import psutil
import pytest

from tsne_core import classroom
from tsne_core.classroom import Question
from tsne_core.commands.serve import network_addresses

ASKED = Question("sizes", {"spread": 10}, answer="ten")


@pytest.fixture
def room(monkeypatch):
    monkeypatch.setattr(classroom, "_rooms", {})
    room = classroom.open_room("presenter")
    room.present("presenter", ASKED)
    return room


def test_one_vote_each_and_only_on_the_open_question(room):
    assert room.vote("a", "sizes", "same")
    assert room.vote("a", "sizes", "ten")
    assert not room.vote("b", "gaps", "ten")
    room.present("presenter", Question("sizes", {"spread": 1}, "same", is_revealed=True))
    assert not room.vote("b", "sizes", "ten")
    assert room.tally("sizes") == {"ten": 1}
    assert room.question.answer == "ten"
    room.reset("presenter")
    assert not room.tally("sizes")
    assert room.vote("b", "sizes", "ten")


def test_only_the_presenter_reveals_resets_or_closes(room):
    with pytest.raises(PermissionError):
        room.present("student", Question("sizes", {}, "ten", is_revealed=True))
    with pytest.raises(PermissionError):
        room.reset("student")
    classroom.close("student")
    assert classroom.find(room.code).question == ASKED
    classroom.close("presenter")
    assert classroom.find(room.code) is None


def test_votes_and_rooms_are_bounded_and_expire(room):
    for voter in range(classroom.MOST_VOTERS + 5):
        room.vote(str(voter), "sizes", "ten")
    assert room.tally("sizes").total() == classroom.MOST_VOTERS
    for presenter in range(classroom.MOST_ROOMS - 1):
        classroom.open_room(str(presenter))
    with pytest.raises(ValueError, match="votes open"):
        classroom.open_room("late")
    room.last_used -= classroom.LIFETIME + 1
    assert classroom.open_room("late", route="12ab").code.startswith("12ab-")
    assert classroom.find(room.code) is None


def test_the_address_for_phones_is_the_real_networks(monkeypatch):
    adapters = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "10.0.0.9",
        "usb0": "169.254.3.3",
        "wlan0": "192.168.1.20",
    }
    monkeypatch.setattr(
        psutil,
        "net_if_stats",
        lambda: {name: SimpleNamespace(isup=name != "eth0") for name in adapters},
    )
    monkeypatch.setattr(
        psutil,
        "net_if_addrs",
        lambda: {
            name: [SimpleNamespace(family=socket.AF_INET, address=address)]
            for name, address in adapters.items()
        },
    )
    assert network_addresses() == ["192.168.1.20", "169.254.3.3", "172.17.0.1"]
    adapters = {"lo": "127.0.0.1"}
    with pytest.raises(ValueError, match="no network"):
        network_addresses()
