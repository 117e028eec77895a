"""The names by which the home network reaches this machine."""

import socket
from ipaddress import IPv4Address

import ifaddr


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be the home Wi-Fi first."""
    found = [
        IPv4Address(ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    usable = [ip for ip in found if not ip.is_loopback and not ip.is_link_local]
    # Home routers hand out 192.168 or 10; containers and VPNs tend to take the rest.
    preference = {192: 0, 10: 1}
    return [str(ip) for ip in sorted(usable, key=lambda ip: preference.get(ip.packed[0], 2))]


def lan_names() -> list[str]:
    name = socket.gethostname().lower().removesuffix(".local")
    return [name, f"{name}.local"]
