"""Commands on webhooks and their deliveries. Of a URL they print only the host."""

import sys
from argparse import ArgumentParser, Namespace
from getpass import getpass
from pathlib import Path

from dsh_automations_gui.cli.headless import to_its_end
from dsh_automations_gui.cli.output import Reply, local_time, remark
from dsh_automations_gui.domain.body_template import READY_MADE, template_name
from dsh_automations_gui.domain.delivery import Delivery
from dsh_automations_gui.domain.errors import InputError
from dsh_automations_gui.domain.webhook import GLOBAL, Webhook
from dsh_automations_gui.service.service import Service


def add_grammar(parser: ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", choices=["show", "set", "remove", "test"], default="show")
    parser.add_argument("--automation", metavar="NAME", help="its own webhook; default the global one")
    group = parser.add_argument_group("for `set`, which keeps what is not named")
    group.add_argument("--url", help="'-' reads it from the terminal or stdin, for a URL that is itself a secret")
    signing = group.add_mutually_exclusive_group()
    signing.add_argument("--sign", action="store_true", help="read a secret from the terminal or stdin, and sign")
    signing.add_argument("--no-sign", action="store_true", help="forget the secret")
    group.add_argument("--template", metavar="slack|feishu|FILE", help="the JSON body; '' for the standard payload")


def webhook(service: Service, args: Namespace) -> Reply:
    owner = GLOBAL if args.automation is None else service.automations.find(args.automation).id
    has_options = args.url is not None or args.template is not None or args.sign or args.no_sign
    if has_options != (args.action == "set"):
        raise InputError("Use `webhook set` with one or more of --url, --sign, --no-sign and --template.")
    if args.action == "test":
        return _test(service, owner)
    if args.action == "set":
        service.webhooks.save(owner, _changed(service.webhooks.get(owner), args))
    elif args.action == "remove":
        service.webhooks.remove(owner)
    return _show(service, owner)


def redeliver(service: Service, args: Namespace) -> Reply:
    delivery = service.webhooks.redeliver(args.run)
    if not service.presence.is_up():
        remark("No scheduler is up, so the delivery waits for one.")
    return Reply(delivery_json(delivery), lambda: delivery_text(service, delivery))


def delivery_json(delivery: Delivery) -> dict[str, object]:
    return {
        "host": delivery.host,
        "state": delivery.state,
        "tries": delivery.tries,
        "nextTryAt": delivery.next_try_at,
        "lastTry": delivery.last_try,
    }


def delivery_text(service: Service, delivery: Delivery) -> str:
    line = f"Webhook to {delivery.host}: {delivery.state}. Tries: {delivery.tries}."
    if delivery.next_try_at:
        line += f" Next try: {local_time(delivery.next_try_at, service.local_zone)}."
    return f"{line}\n{delivery.last_try.text}" if delivery.last_try else line


def _show(service: Service, owner: str) -> Reply:
    found = service.webhooks.in_force(owner)
    if found is None:
        return Reply(None, lambda: "No webhook.")
    whose, shown = found
    template = template_name(shown.template)
    signing = "signed" if shown.secret else "unsigned"
    body = f"{template} template" if template else "standard payload"
    text = f"{'Its own' if whose else 'The global'} webhook posts to {shown.host}, {signing}, with the {body}."
    json = {"automationId": whose or None, "host": shown.host, "signed": bool(shown.secret), "template": template}
    return Reply(json, lambda: text)


def _test(service: Service, owner: str) -> Reply:
    found = service.webhooks.in_force(owner)
    if found is None:
        raise InputError("There is no webhook to test. Use `webhook set --url URL`.")
    result = to_its_end(service.webhooks.test(owner, found[1]))
    return Reply(result, lambda: result.text, 1 if result.fault else 0)


def _changed(saved: Webhook | None, args: Namespace) -> Webhook:
    if saved is None and args.url is None:
        raise InputError("A new webhook needs --url.")
    saved = saved or Webhook("")
    template = saved.template if args.template is None else _read_template(args.template)
    url = saved.url if args.url is None else _read_hidden("URL") if args.url == "-" else args.url
    secret = _read_hidden("secret") if args.sign else "" if args.no_sign else saved.secret
    return Webhook(url, secret, template)


def _read_template(name: str) -> str:
    if name.lower() in READY_MADE:
        return READY_MADE[name.lower()]
    try:
        return name and Path(name).expanduser().read_text(encoding="utf-8-sig")
    except UnicodeError as error:
        raise InputError(f"{name} is not UTF-8 text.") from error


def _read_hidden(what: str) -> str:
    # Arguments are visible to other users, and kept in the shell's history.
    try:
        text = sys.stdin and (getpass(f"Webhook {what}: ") if sys.stdin.isatty() else sys.stdin.readline()).strip()
    except (EOFError, UnicodeError):
        text = ""
    if not text:
        raise InputError(f"No {what} was given. Type it at the prompt, or pipe it in as one line of text.")
    return text
