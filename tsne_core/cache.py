"""A store of read-only results, bounded in bytes."""

import os
import sys
import threading
from collections import OrderedDict
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np

MEGABYTE = 2**20


def host_setting(variable: str, default: int) -> int:
    """A limit that a host may set with an environment variable."""
    setting = os.environ.get(variable, str(default))
    if not setting.isdecimal():
        raise ValueError(f"{variable} must be a whole number, not {setting!r}.")
    return int(setting)


def seal(value: Any) -> int:
    """Make every array inside `value` read-only, and return the bytes it holds."""
    if isinstance(value, np.ndarray):
        value.flags.writeable = False
        return value.nbytes
    if isinstance(value, dict):
        parts = list(value.values())
    elif isinstance(value, list | tuple):
        parts = list(value)
    elif is_dataclass(value):
        parts = [getattr(value, field.name) for field in fields(value)]
    else:
        parts = []
    return sys.getsizeof(value) + sum(map(seal, parts))


class Cache:
    """Forgets the least recently used results once they pass `capacity` bytes."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.size = 0
        self._entries: OrderedDict[str, tuple[Any, int]] = OrderedDict()
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._entries)

    def __getitem__(self, key: str) -> Any:
        with self._lock:
            self._entries.move_to_end(key)
            return self._entries[key][0]

    def __setitem__(self, key: str, value: Any) -> None:
        size = seal(value)
        if size > self.capacity:
            return
        with self._lock:
            self.size += size - self._entries.pop(key, (None, 0))[1]
            self._entries[key] = (value, size)
            while self.size > self.capacity:
                self.size -= self._entries.popitem(last=False)[1][1]
