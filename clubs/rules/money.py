"""Amounts of money: whole minor units inside, the club's currency and locale outside."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from babel import Locale, numbers

from clubs.rules.numbers import LONGEST, readings
from clubs.rules.refusal import Refusal
from clubs.rules.wording import gettext as _

MOST = 10**10  # In whole units of any currency.

_DIRECTION_MARKS = dict.fromkeys(map(ord, "\u200e\u200f\u061c"))


@dataclass(frozen=True)
class Currency:
    code: str = "USD"
    locale: str = "en_US"

    @property
    def digits(self) -> int:
        """Decimals in an amount: none for yen, three for dinar."""
        return numbers.get_currency_precision(self.code)

    @property
    def unit(self) -> int:
        """Minor units in one dollar, euro or yen."""
        return int(10**self.digits)

    @property
    def symbol(self) -> str:
        return numbers.get_currency_symbol(self.code, self.locale)

    def decimal(self, amount: int) -> Decimal:
        return Decimal(amount).scaleb(-self.digits)

    def json(self, amount: int) -> str:
        return f"{self.decimal(amount):f}"

    def exact(self, amount: int) -> str:
        """'$132.00': for columns, where the decimals line up."""
        return _format(self, amount, whole=False)

    def short(self, amount: int) -> str:
        """'$132' but '$79.20': for sentences and buttons."""
        return _format(self, amount, whole=amount % self.unit == 0)

    def typed(self, amount: int) -> str:
        """The amount as a form shows it, which `parse` reads back."""
        if amount % self.unit == 0:
            return str(amount // self.unit)
        return self.json(amount).replace(".", self._point)

    def parse(self, text: str) -> int:
        """Read '$25', '25,50' or '1,000'. Where it could mean two things, ask."""
        text = text.translate(_DIRECTION_MARKS).strip()[: 2 * LONGEST]
        if re.match(r"[^0-9]*[-−]", text):
            raise Refusal(_("An amount cannot be below zero."))
        number = self._without_symbol(text)
        match readings(number):
            case [value]:
                pass
            case [thousands, fraction]:
                value = self._choose(number, thousands, fraction)
            case _:
                raise Refusal(
                    _("“%(text)s” is not an amount in %(code)s. Type it like %(example)s.")
                    % {"text": text, "code": self.code, "example": self.short(25 * self.unit)}
                )
        if value > MOST:
            raise Refusal(_("“%s” is too large an amount.") % text)
        if value != round(value, self.digits):
            raise Refusal(
                _("“%(text)s” has too many decimals: the smallest amount is %(smallest)s.")
                % {"text": text, "smallest": self.exact(1)}
            )
        return int(value * self.unit)

    @property
    def _point(self) -> str:
        return numbers.get_decimal_symbol(self.locale)

    def _without_symbol(self, text: str) -> str:
        english = numbers.get_currency_symbol(self.code, "en")
        signs = {self.code, self.symbol.translate(_DIRECTION_MARKS), english}
        signs |= {sign[-1] for sign in signs if not sign[-1].isalpha() and sign[-1] != "."}
        either = "|".join(map(re.escape, sorted(signs, key=len, reverse=True)))
        return re.sub(rf"(?i)^(?:{either})|(?:{either})$", "", text).strip()

    def _choose(self, number: str, thousands: Decimal, fraction: Decimal) -> Decimal:
        is_point = self._point in number
        if is_point and self.digits == 3:
            return fraction
        if not is_point and self.digits < 3:
            return thousands
        question = _(
            "Is “%(text)s” %(thousands)s? Then type %(plain)s. Amounts go down to %(least)s."
        )
        raise Refusal(
            question
            % {
                "text": number,
                "thousands": self.short(int(thousands) * self.unit),
                "plain": int(thousands),
                "least": self.exact(1),
            }
        )


def parse_currency(code: str, locale: str = "en_US") -> Currency:
    code = code.strip().upper()
    if not numbers.is_currency(code):
        raise Refusal(_("“%s” is not a currency code. Use one like USD or EUR.") % code[:10])
    return Currency(code, locale)


@lru_cache(maxsize=4096)
def _format(currency: Currency, amount: int, *, whole: bool) -> str:
    pattern = Locale.parse(currency.locale).currency_formats["standard"].pattern
    return numbers.format_currency(
        currency.decimal(amount),
        currency.code,
        format=pattern.replace(".00", "") if whole else pattern,
        locale=currency.locale,
        currency_digits=not whole,
    ).replace("-", "−")
