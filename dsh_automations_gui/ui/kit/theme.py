from dataclasses import asdict, dataclass
from string import Template
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from dsh_automations_gui.domain.problem import Status
from dsh_automations_gui.resources import RESOURCES

Tone = Literal["text", "muted", "accent", "good", "warning", "bad"]

# Each status has a shape of its own, so that colour is never the only signal.
STATUS_MARKS: dict[Status, tuple[str, Tone]] = {
    Status.QUEUED: ("○", "muted"),
    Status.RUNNING: ("●", "accent"),
    Status.SUCCEEDED: ("✓", "good"),
    Status.BLOCKED: ("▲", "warning"),
    Status.FAILED: ("✕", "bad"),
    Status.TIMED_OUT: ("✕", "bad"),
    Status.CANCELLED: ("■", "muted"),
    Status.INTERRUPTED: ("◆", "warning"),
    Status.SKIPPED: ("–", "muted"),
}


@dataclass(frozen=True)
class Theme:
    window: str
    card: str
    lane: str
    hover: str
    line: str
    border: str
    text: str
    muted: str
    accent: str
    accent_strong: str
    accent_soft: str
    on_accent: str
    good: str
    warning: str
    warning_soft: str
    bad: str
    check: str

    def color(self, name: str) -> QColor:
        return QColor(getattr(self, name))


LIGHT = Theme(
    window="#f6f7f9",
    card="#ffffff",
    lane="#eceef3",
    hover="#eef0f4",
    line="#e3e6ec",
    border="#d3d8e1",
    text="#1c2029",
    muted="#646c7e",
    accent="#3b5bdb",
    accent_strong="#2f4bc0",
    accent_soft="#e9edfc",
    on_accent="#ffffff",
    good="#187a45",
    warning="#a05500",
    warning_soft="#fdf0dc",
    bad="#c42b2b",
    check="check-light.svg",
)
DARK = Theme(
    window="#14161b",
    card="#1d2027",
    lane="#0f1115",
    hover="#272b34",
    line="#2c303a",
    border="#3a3f4b",
    text="#e8eaf0",
    muted="#9aa2b3",
    accent="#8ea2ff",
    accent_strong="#a6b5ff",
    accent_soft="#272e4b",
    on_accent="#14161b",
    good="#55c98a",
    warning="#f0ad57",
    warning_soft="#382c1a",
    bad="#f37f79",
    check="check-dark.svg",
)


def choose_theme(setting: str) -> Theme:
    system_is_dark = QApplication.styleHints().colorScheme() is Qt.ColorScheme.Dark
    return DARK if setting == "dark" or (setting == "system" and system_is_dark) else LIGHT


def apply_palette(app: QApplication, theme: Theme) -> None:
    role = QPalette.ColorRole
    roles = {
        "window": (role.Window,),
        "card": (role.Base, role.Button, role.ToolTipBase),
        "hover": (role.AlternateBase,),
        "text": (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        "muted": (role.PlaceholderText,),
        "accent": (role.Highlight, role.Link, role.LinkVisited, role.Accent),
        "on_accent": (role.HighlightedText,),
    }
    palette = QPalette(theme.color("card"), theme.color("window"))
    for name, group in roles.items():
        for member in group:
            palette.setColor(member, theme.color(name))
    for member in roles["text"]:
        palette.setColor(QPalette.ColorGroup.Disabled, member, theme.color("muted"))
    app.setPalette(palette)


def style_sheet(theme: Theme) -> str:
    """For each window. With a sheet on the app, Qt restyles a widget whenever it or an ancestor gets a parent."""
    sheet = Template((RESOURCES / "style.qss").read_text(encoding="utf-8"))
    return sheet.substitute(asdict(theme), icons=(RESOURCES / "icons").as_posix())


def icon(name: str) -> QIcon:
    return QIcon(str(RESOURCES / "icons" / f"{name}.svg"))
