"""A task as a Markdown file: headers such as `<!-- cron: 0 8 * * * -->`, and a prompt."""

import re
import unicodedata
from difflib import get_close_matches
from pathlib import Path

from msgspec.structs import replace

from dsh_automations_gui.domain.automation import Definition
from dsh_automations_gui.domain.errors import InputError
from dsh_automations_gui.domain.policies import permission_for
from dsh_automations_gui.domain.schedules.kinds import Cron, Once, Schedule
from dsh_automations_gui.domain.times import parse_instant
from dsh_automations_gui.domain.wording import tr

HEADERS = ("schedule", "cron", "deadline", "priority", "workspace", "model", "off-peak")

_FOR_THE_USER_ALONE = ("permission", "webhook", "setup", "precheck", "check")
_BY_LETTERS = {name.replace("-", ""): name for name in HEADERS}
_TRUTH = {"": True, "true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_MAX_HEADER_LENGTH = 4096
# A word processor turns two hyphens into a dash.
_COMMENT = re.compile(r"<!(?:--|[–—])(.*?)(?:--|[–—])>", re.S)
_NAMED_COMMENT = re.compile(r"<!(?:--|[–—])\s{0,20}([\w -]{1,30}?) {0,20}[:：]")
_FRONT_MATTER = re.compile(r"---\n(.{0,4000}?)\n---", re.S)
_FENCE = re.compile(r"`{3,}(?!.*`)|~{3,}")


def split_headers(text: str) -> tuple[dict[str, str], str]:
    """A header stands on a line of its own, anywhere but in code. Other comments are part of the prompt."""
    headers: dict[str, str] = {}
    prompt: list[str] = []
    prose: list[str] = []
    fence, has_begun = "", False
    for line in re.split(r"\r\n?|\n", text.removeprefix("\ufeff").removesuffix("\x1a")):
        is_code = bool(fence) or (has_begun and line.startswith(("    ", "\t")))
        if marks := _FENCE.match(line.strip()[:_MAX_HEADER_LENGTH]):
            fence = marks[0] if not fence else "" if marks[0].startswith(fence) else fence
        found = [] if is_code else _headers_in(line.strip())
        for name, value in found:
            if headers.setdefault(name, value) != value:
                raise InputError(tr("The header {name} is given twice.", name=name))
        if not found:
            has_begun |= bool(line.strip())
            prompt.append(line)
            prose.append("" if is_code else "".join(line.split("`")[::2]))
    _refuse_stray_headers("\n".join(prose).strip())
    return headers, "\n".join(prompt).strip()


def read_task(text: str, base: Definition) -> Definition:
    """`base` with all that a file decides. With no schedule, the task is to run now."""
    headers, prompt = split_headers(text)
    workspace = _workspace_of(headers.get("workspace"))
    priority = unicodedata.normalize("NFKC", headers.get("priority", "5"))
    off_peak = _TRUTH.get(headers.get("off-peak", "no").lower())
    if off_peak is None:
        raise InputError(tr("The header off-peak takes yes or no."))
    return replace(
        base,
        prompt=prompt,
        goal=True,
        schedule=_schedule_of(headers, base),
        deadline=headers.get("deadline"),
        priority=int(priority) if re.fullmatch("[0-9]{1,2}", priority) else 0,
        workspace=workspace,
        workspace_link=None,
        permission=permission_for(workspace),
        agent=base.agent.with_model(headers["model"]) if "model" in headers else base.agent,
        off_peak=off_peak,
    )


def _headers_in(line: str) -> list[tuple[str, str]]:
    if not line.startswith("<!") or len(line) > _MAX_HEADER_LENGTH or _COMMENT.sub("", line).strip():
        return []
    found = []
    for comment in _COMMENT.findall(line):
        key, *rest = re.split("[:：=]", comment, maxsplit=1)
        value = " ".join(rest).strip()
        if name := _header_named(key):
            if not value and name != "off-peak":
                raise InputError(tr("The header {name} has no value.", name=name))
            found.append((name, value[1:-1] if re.fullmatch("[\"'“‘`].*[\"'”’`]", value) else value))
        elif re.match(r"\s*(cron|schedule|deadline)\s+[\d*@]", key, re.I):
            raise InputError(tr("The header {name} needs a colon after its name.", name=key.split()[0]))
    return found


def _refuse_stray_headers(prose: str) -> None:
    """Taken for text, one would have the task run at once."""
    keys = _NAMED_COMMENT.findall(prose)
    if front_matter := _FRONT_MATTER.match(prose):
        keys += re.findall(r"(?m)^([\w-]{1,30}) ?:", front_matter[1])
    for key in keys:
        if name := _BY_LETTERS.get(_letters_of(key)):
            raise InputError(tr("The header {name} must be alone on one line, as in <!-- {name}: … -->.", name=name))


def _letters_of(key: str) -> str:
    return re.sub(r"[\s_-]", "", key).lower()


def _header_named(key: str) -> str | None:
    letters = _letters_of(key)
    if letters in _FOR_THE_USER_ALONE:
        raise InputError(tr("A file cannot set {name}. Set it in the window, once the task is there.", name=letters))
    if letters not in _BY_LETTERS and (near := get_close_matches(letters[:30], _BY_LETTERS, 1, 0.75)):
        raise InputError(
            tr("There is no header {name}. Did you mean {near}?", name=key.strip(), near=_BY_LETTERS[near[0]])
        )
    return _BY_LETTERS.get(letters)


def _schedule_of(headers: dict[str, str], base: Definition) -> Schedule | None:
    if "schedule" in headers and "cron" in headers:
        raise InputError(tr("Give the header schedule or the header cron, not both."))
    if "schedule" in headers:
        return Once(parse_instant(headers["schedule"], base.zone))
    return Cron(" ".join(headers["cron"].split())) if "cron" in headers else None


def _workspace_of(text: str | None) -> str | None:
    if text and not (text.startswith("~") or Path(text).is_absolute()):
        raise InputError(tr("The workspace must be a whole path, such as ~/project, not {text!r}.", text=text))
    return text
