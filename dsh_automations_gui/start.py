import gc
from collections.abc import Callable, Sequence


def load_app() -> Callable[[Sequence[str] | None], int]:
    # What imports make lives as long as the process, so the collector would walk it again and again for nothing.
    gc.disable()
    from dsh_automations_gui import app

    gc.freeze()
    # Above the default, for the imports still to come. At 20,000, ended runs pile up and memory grows by a fifth.
    gc.set_threshold(2000)
    gc.enable()
    return app.main


def main(argv: Sequence[str] | None = None) -> int:
    status = load_app()(argv)
    gc.freeze()  # Spares it a last walk, as the process ends.
    return status
