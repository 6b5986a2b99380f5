"""Whether an agent that runs in a sandbox can reach an HTTP hook."""

from fnmatch import fnmatchcase
from ipaddress import ip_address
from urllib.parse import urlsplit

from auditor.providers.base import Provider
from auditor.providers.model import Hook, Setup


def out_of_reach(hook: Hook, provider: Provider, setup: Setup) -> str:
    """Why the agent's request never gets to the hook's host. Empty where nothing known is in the way."""
    try:
        host = urlsplit(hook.command).hostname if hook.kind == "http" else None
    except ValueError:
        host = None
    if not host:
        return ""
    if not provider.behaviour.reaches_loopback and is_loopback(host):
        return f"{host} is a loopback address, which the agent's sandbox blocks"
    allowed = setup.allowed_hosts
    if allowed is not None and not any(fnmatchcase(host, pattern.lower()) for pattern in allowed):
        return f"{host} is not on the request's network allowlist"
    return ""


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
