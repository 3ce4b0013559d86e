"""A value that can pass from one worker to another without being unpacked in the bot's own process."""

import pickle
import zlib
from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Parcel(Generic[T]):
    def __init__(self, data: bytes, read: Callable[[bytes], T]) -> None:
        self.data, self._read = data, read

    @classmethod
    def of(cls, value: T) -> "Parcel[T]":
        """It is packed only if it leaves this process."""
        parcel: Parcel[T] = cls(b"", _unpack)
        parcel.value = value
        return parcel

    @classmethod
    def deferred(cls, function: Callable[..., T], *arguments: object) -> "Parcel[T]":
        """Its value is worked out where it is first opened. The function and its arguments have to pickle."""
        return cls(pickle.dumps((function, arguments)), _call)

    @cached_property
    def value(self) -> T:
        return self._read(self.data)

    def __reduce__(self) -> tuple[object, ...]:
        return Parcel, (self.data or zlib.compress(pickle.dumps(self.value), 1), self._read)


def _call(data: bytes) -> Any:
    function, arguments = pickle.loads(data)
    return function(*arguments)


def _unpack(data: bytes) -> Any:
    return pickle.loads(zlib.decompress(data))
