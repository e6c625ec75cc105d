"""Opens the app as its command does, and prints a line once the window has been painted and the loop is free."""

from dsh_automations_gui.__main__ import load_app

if __name__ == "__main__":
    main = load_app()  # Before Qt, as in the command.
    from dsh_automations_gui.ui import window  # noqa: I001 (the package must load Qt itself)
    from PySide6.QtCore import QTimer

    def paint_and_tell(self, event, paint=window.Window.paintEvent):
        paint(self, event)
        QTimer.singleShot(0, lambda: print("painted", flush=True))

    window.Window.paintEvent = paint_and_tell
    main([])
