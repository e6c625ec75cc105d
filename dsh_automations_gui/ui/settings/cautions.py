"""What both the first run and Settings warn of."""

from dsh_automations_gui.domain.wording import tr


def sandbox_warning() -> str:
    return tr(
        "The sandbox limits what an agent can write. It can still read every file that you can, and use the network, "
        "and what it reads is sent to the model's provider."
    )


def login_note() -> str:
    return tr("Nothing runs while the app is closed or the computer sleeps. Late runs catch up afterwards.")
