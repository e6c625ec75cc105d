"""Where the ends of runs are posted. It is no part of a definition or the settings, so nothing that shows, exports or
imports those can reveal or set it."""

import re
from urllib.parse import unquote, urlsplit

from msgspec import Struct

from dsh_automations_gui.domain.errors import InputError
from dsh_automations_gui.domain.wording import tr

GLOBAL = ""
"""The owner of the webhook for every automation without its own. Any other owner is an automation's id."""

_SHORTEST_TOKEN = 8


class Webhook(Struct, frozen=True):
    url: str
    secret: str = ""
    template: str = ""

    def __repr__(self) -> str:
        return f"Webhook(host={self.host!r})"

    @property
    def host(self) -> str:
        """All of the URL that may be shown: for Slack and Feishu the rest is the password."""
        try:
            return urlsplit(self.url).hostname or ""
        except ValueError:
            return ""

    def redact(self, text: str) -> str:
        """For a reply, since error pages like to quote the address that was asked for."""
        parts = urlsplit(self.url)
        tokens = [token for token in re.split("[/&=]", f"{parts.path}/{parts.query}") if len(token) >= _SHORTEST_TOKEN]
        private = {form(part) for part in (parts.path, parts.query, *tokens) for form in (str, unquote)} | {self.secret}
        for part in sorted(private - {"", "/"}, key=len, reverse=True):
            text = text.replace(part, "…")
        return text


def check_url(url: str) -> None:
    """Its messages never quote the URL."""
    try:
        parts = urlsplit(url)
        is_valid = parts.scheme in ("http", "https") and parts.port != 0 and (parts.hostname or "").encode("idna")
    except ValueError:
        is_valid = False
    if not is_valid:
        raise InputError(tr("Enter a URL that starts with https:// or http:// and names a host."), "url")
    if not re.fullmatch("[!-~]+", url):
        raise InputError(tr("Percent-encode the spaces and non-ASCII characters in the URL."), "url")
    if parts.username is not None:
        raise InputError(tr("The URL may not hold a user name or password. Use a secret instead."), "url")
