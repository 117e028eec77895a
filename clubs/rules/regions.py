"""The time zones, currencies and ways of writing amounts that a club can choose from."""

from functools import cache
from zoneinfo import available_timezones

from babel import Locale, UnknownLocaleError, core, localedata, numbers


@cache
def time_zones() -> list[tuple[str, str]]:
    places = sorted(name for name in available_timezones() if "/" in name and name[:4] != "Etc/")
    return [(name, name.replace("_", " ")) for name in ["UTC", *places]]


@cache
def currencies() -> list[tuple[str, str]]:
    countries = core.get_global("territory_currencies")
    codes = {code for country in countries for code in numbers.get_territory_currencies(country)}
    return [
        (code, f"{code} · {numbers.get_currency_name(code, locale='en')}") for code in sorted(codes)
    ]


@cache
def locales() -> list[tuple[str, str]]:
    english = Locale("en")
    named = []
    for identifier in localedata.locale_identifiers():
        language, _, country = identifier.partition("_")
        if language in english.languages and len(country) == 2:
            name = f"{english.languages[language]} ({english.territories[country]})"
            named.append((identifier, name))
    return sorted(named, key=lambda pair: pair[1])


def guess(language_tag: str) -> tuple[str, str]:
    """The locale and currency of someone whose browser speaks, say, 'de-AT' or 'sv'."""
    try:
        locale = Locale.parse(language_tag, sep="-")
        likely = core.get_global("likely_subtags")[locale.language]
        country = locale.territory or core.parse_locale(likely)[1] or ""
        found = f"{locale.language}_{country}", numbers.get_territory_currencies(country)[0]
    except (ValueError, LookupError, UnknownLocaleError):
        return "en_US", "USD"
    return found if found[0] in dict(locales()) else ("en_US", found[1])
