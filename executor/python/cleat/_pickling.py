"""Unpickling that never raises. A pool's worker dies of a failure there, and the pool then waits for ever."""

from collections.abc import Callable
from typing import Any, NoReturn

from ._errors import Error


class _Unavailable:
    """Stands for what could not be restored, and raises that failure at each use."""

    def __init__(self, failure: Error) -> None:
        self._failure = failure

    def _fail(self, *args: object, **kwargs: object) -> NoReturn:
        raise self._failure

    __getattr__ = __call__ = __getitem__ = __setitem__ = __iter__ = __len__ = _fail


def restore(make: Callable[..., Any], *args: object) -> Any:
    try:
        return make(*args)
    except Error as failure:
        return _Unavailable(failure)
