"""Commands on the app as a whole."""

import getpass
import os
import re
import sys
import time
from argparse import Namespace
from contextlib import suppress

import msgspec

from dsh_automations_gui.cli.headless import run_until_signal
from dsh_automations_gui.cli.output import Reply, remark, table
from dsh_automations_gui.domain.encodings import decode
from dsh_automations_gui.domain.errors import ConflictError, InputError
from dsh_automations_gui.domain.money import parse_dollars, spell_dollars
from dsh_automations_gui.domain.notice import Notice
from dsh_automations_gui.domain.settings import Settings
from dsh_automations_gui.service.service import Service

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_LIST_SEPARATORS = {"allowed_roots": os.pathsep, "host_environment": ","}


def serve(service: Service, args: Namespace) -> Reply:
    if service.presence.is_up():
        time.sleep(0.3)  # Another command holds the role for a moment when it looks for a scheduler.
        if service.presence.is_up():
            raise ConflictError("Another scheduler is already up for this data folder.")
    service.events.notice_listeners.append(_remark_on)
    ready = Reply({"status": "ready"}, lambda: "Scheduler ready. Press Ctrl-C to stop it.")
    run_until_signal(service, service.scheduling.run(on_start=lambda: ready.print(as_json=args.json)))
    return Reply({"status": "stopped"}, lambda: "Scheduler stopped.")


def config(service: Service, args: Namespace) -> Reply:
    settings = service.preferences.get()
    if args.key is None:
        rows = [(field.replace("_", "-"), _spell(settings, field)) for field in Settings.__struct_fields__]
        return Reply(settings, lambda: table(rows))
    field = _find_field(args.key)
    if args.value is not None:
        settings = service.preferences.change(**{field.name: _read_value(field, args.value)})
    return Reply(getattr(settings, field.name), lambda: _spell(settings, field.name))


def key(service: Service, args: Namespace) -> Reply:
    from dsh_automations_gui.service.account import KEY_SOURCES

    if args.action == "set":
        # Never an argument: those are visible to other users, and kept in the shell's history.
        run_until_signal(service, service.account.save_key(_read_key()))
    elif args.action == "remove":
        run_until_signal(service, service.account.remove_key())
    source = service.account.key_source()
    return Reply({"source": source}, lambda: KEY_SOURCES[source])


def doctor(service: Service, args: Namespace) -> Reply:
    findings = run_until_signal(service, service.doctor.examine()) or []
    healthy = bool(findings) and all(finding.ok for finding in findings)
    rows = [("ok" if finding.ok else "FAIL", finding.name, finding.message) for finding in findings]
    return Reply({"ok": healthy, "checks": findings}, lambda: table(rows), 0 if healthy else 1)


def _remark_on(notice: Notice) -> None:
    offer = " Run `dsh-automations skip-catch-ups`." if notice.offers_to_skip_catch_ups else ""
    with suppress(OSError):  # A full disk or a closed pipe must not end the scheduler.
        remark(f"{notice.title.rstrip('.')}. {notice.advice}{offer}")


def _read_key() -> str:
    if sys.stdin is None:
        return ""
    if sys.stdin.isatty():
        try:
            return getpass.getpass("DeepSeek API key: ")
        except EOFError:
            return ""
    piped = decode(sys.stdin.buffer.read(4096)) or ""
    return re.sub(r"^\s*(export\s+)?DEEPSEEK_API_KEY\s*=", "", piped)  # A line of a .env file.


def _find_field(key: str) -> msgspec.structs.FieldInfo:
    for field in msgspec.structs.fields(Settings):
        if field.encode_name.lower() == key.lower().replace("-", "").replace("_", ""):
            return field
    known = ", ".join(name.replace("_", "-") for name in Settings.__struct_fields__)
    raise InputError(f"There is no setting {key!r}. The settings are {known}.")


def _read_value(field: msgspec.structs.FieldInfo, text: str) -> object:
    if separator := _LIST_SEPARATORS.get(field.name):
        return tuple(item.strip() for item in text.split(separator) if item.strip())
    if field.type is str:
        return text.strip()
    if field.type is float:
        return parse_dollars(text)
    word = text.strip().lower()
    try:
        return msgspec.convert(_TRUTH.get(word, word), field.type, strict=False)
    except msgspec.ValidationError:
        expected = {bool: "true or false", int: "a whole number"}.get(field.type) or " or ".join(field.type.__args__)
        raise InputError(f"{field.name.replace('_', '-')} takes {expected}, not {text!r}.") from None


def _spell(settings: Settings, field: str) -> str:
    value = getattr(settings, field)
    if field in _LIST_SEPARATORS:
        return _LIST_SEPARATORS[field].join(value)
    if isinstance(value, float):
        return spell_dollars(value)
    return str(value).lower() if isinstance(value, bool) else str(value)
