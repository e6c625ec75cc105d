import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def logging_to(path: Path) -> Iterator[None]:
    handler, logger = _LogFile(path), logging.getLogger(__package__)
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        handler.close()


class _LogFile(logging.Handler):
    """Most commands log nothing, and the library's handler is slow to import."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        self._file: logging.Handler | None = None

    def emit(self, record: logging.LogRecord) -> None:
        if self._file is None:
            try:
                from logging.handlers import RotatingFileHandler
            except (ImportError, OSError):  # No file can be opened just now. Those who log must not fail for it.
                self.handleError(record)
                return
            self._file = RotatingFileHandler(self._path, maxBytes=2**20, backupCount=1, encoding="utf-8", delay=True)
            self._file.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
        self._file.emit(record)

    def close(self) -> None:
        if self._file:
            self._file.close()
        super().close()
