import logging
import sys

from dsh_automations_gui.log_file import logging_to

log = logging.getLogger("dsh_automations_gui.test")


def test_logging_never_raises_and_recovers_once_files_can_be_opened(tmp_path, monkeypatch):
    monkeypatch.setattr(logging, "raiseExceptions", False)
    with logging_to(tmp_path / "app.log"):
        with monkeypatch.context() as patch:
            patch.setitem(sys.modules, "logging.handlers", None)
            log.info("lost")
        log.info("kept")
    assert [line.split()[-2:] for line in (tmp_path / "app.log").read_text().splitlines()] == [["INFO", "kept"]]
