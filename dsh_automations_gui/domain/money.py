"""Prices, costs and caps. Every cost is an estimate, from the tokens that the provider reports."""

import re
import unicodedata
from datetime import date, timedelta
from typing import Literal

from msgspec.structs import astuple

from dsh_automations_gui.domain.errors import InputError
from dsh_automations_gui.domain.value import Value
from dsh_automations_gui.domain.wording import tr

Currency = Literal["usd", "cny"]

LEAST_CAP_USD = 0.000001
GREATEST_CAP_USD = 100_000


class Usage(Value, frozen=True):
    input_tokens: int = 0
    """Without those read from the cache."""
    cached_tokens: int = 0
    output_tokens: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    @property
    def total_tokens(self) -> int:
        return self.input_tokens + self.cached_tokens + self.output_tokens


class Cost(Value, frozen=True):
    """In both currencies, because the provider has a price list for each, not an exchange rate."""

    usd: float = 0.0
    cny: float = 0.0
    saved_usd: float = 0.0
    """By waiting for off-peak prices."""
    saved_cny: float = 0.0
    unpriced_tokens: int = 0

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    def __mul__(self, factor: float) -> "Cost":
        return Cost(self.usd * factor, self.cny * factor, unpriced_tokens=round(self.unpriced_tokens * factor))

    @property
    def saved(self) -> "Cost":
        return Cost(self.saved_usd, self.saved_cny)

    @property
    def known_usd(self) -> float | None:
        return None if self.unpriced_tokens else round(self.usd, 9)

    def text(self, currency: Currency) -> str:
        known = format_money(self.usd if currency == "usd" else self.cny, currency)
        if not self.unpriced_tokens:
            return known
        return tr("{amount} + unknown", amount=known) if self.usd else tr("unknown")


class Rate(Value, frozen=True):
    """For a million tokens of each kind."""

    input: float
    cached: float
    output: float

    def charge(self, usage: Usage) -> float:
        return (
            self.input * usage.input_tokens + self.cached * usage.cached_tokens + self.output * usage.output_tokens
        ) / 1e6


class Price(Value, frozen=True):
    usd: Rate
    cny: Rate
    peak_factor: float

    def cost(self, usage: Usage, *, in_peak: bool, due_in_peak: bool) -> Cost:
        """`due_in_peak` is for a run that waited for off-peak prices, and would else have paid the peak ones."""
        usd, cny = self.usd.charge(usage), self.cny.charge(usage)
        if in_peak:
            return Cost(usd, cny) * self.peak_factor
        saving = self.peak_factor - 1 if due_in_peak else 0
        return Cost(usd, cny, usd * saving, cny * saving)


class Spender(Value, frozen=True):
    automation_id: str
    name: str
    cost: Cost


class Cap(Value, frozen=True):
    """An overall cap that has been reached."""

    period: Literal["day", "month"]
    usd: float
    lifts_on: date

    @property
    def headline(self) -> str:
        amount = format_money(self.usd, "usd")
        if self.period == "day":
            return tr("The daily cap of {amount} is reached", amount=amount)
        return tr("The monthly cap of {amount} is reached", amount=amount)


def first_of_next_month(day: date) -> date:
    return (day.replace(day=1) + timedelta(days=32)).replace(day=1)


def format_money(amount: float, currency: Currency) -> str:
    sign = "$" if currency == "usd" else "¥"
    if 0 < amount < 0.0001:
        return f"<{sign}0.0001"
    return f"{sign}{amount:.4f}" if 0 < amount < 0.01 else f"{sign}{amount:,.2f}"


def spell_dollars(amount: float) -> str:
    """The exact form that `parse_dollars` reads back."""
    return f"{amount:.6f}".rstrip("0").rstrip(".")


def parse_dollars(text: str) -> float:
    plain = re.sub(r"^(us)?\$|\$$|^usd|usd$", "", unicodedata.normalize("NFKC", text).strip().lower()).strip()
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]*)?|\.[0-9]+", plain):
        raise InputError(tr("Cannot read {text!r} as an amount of US dollars. Write it like 2 or 0.50.", text=text))
    return float(plain)


def require_cap(usd: float, field: str) -> None:
    if not LEAST_CAP_USD <= usd <= GREATEST_CAP_USD:
        raise InputError(tr("A cap must be more than $0, and at most ${most:,}.", most=GREATEST_CAP_USD), field)
