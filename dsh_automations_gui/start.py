import gc
from collections.abc import Callable, Sequence


def load_app() -> Callable[[Sequence[str] | None], int]:
    # What imports make lives as long as the process, so the collector would walk it again and again for nothing.
    gc.set_threshold(20_000)
    from dsh_automations_gui import app

    gc.freeze()
    return app.main


def main(argv: Sequence[str] | None = None) -> int:
    return load_app()(argv)
