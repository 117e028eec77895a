from ipaddress import ip_network

import pytest

from homegame.proxies import visitor


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "found"),
    [
        ("192.168.1.7", "", "192.168.1.7"),
        ("192.168.1.7", "203.0.113.9", "192.168.1.7"),  # A phone's word is not taken.
        ("127.0.0.1", "", "127.0.0.1"),
        ("127.0.0.1", "203.0.113.9", "203.0.113.9"),
        ("127.0.0.1", "198.51.100.1, 203.0.113.9", "203.0.113.9"),  # It made the first one up.
        ("127.0.0.1", "198.51.100.1, 203.0.113.9, 10.0.0.5", "203.0.113.9"),
        ("10.0.0.5", "2001:db8::1", "2001:db8::1"),
        ("127.0.0.1", "::ffff:203.0.113.9", "203.0.113.9"),
        ("127.0.0.1", "unknown", "127.0.0.1"),
    ],
)
def test_only_our_own_proxies_are_believed(peer, forwarded_for, found, settings):
    settings.PROXIES = [*settings.PROXIES, ip_network("10.0.0.0/24")]
    assert visitor(peer, forwarded_for) == found
