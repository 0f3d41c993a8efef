"""Finds where ゆとシート and キャラクター保管所 keep the data of a sheet's page."""

import re
from urllib.parse import parse_qsl, urlencode, urlsplit

_YTSHEET_PATH = re.compile(r".*/ar2e(?:/|/index\.cgi)?")
_HOKANJO_HOST = "charasheet.vampire-blood.net"
_HOKANJO_PATH = re.compile(r"/([0-9a-zA-Z]+)(?:\.html|/)?")
_HOKANJO_ID = re.compile(r"[0-9]+|m[0-9a-f]{32}")  # which tells it on another host, such as a mirror


def data_address(address: str) -> str | None:
    """Return the address of a sheet's JSON, or None if this is no page of either site.

    Anyone may host ゆとシート, so it is told by its path alone.
    """
    parts = urlsplit(address)._replace(fragment="")
    query = dict(parse_qsl(parts.query))
    if _YTSHEET_PATH.fullmatch(parts.path) and "id" in query:
        return parts._replace(query=urlencode(query | {"mode": "json"})).geturl()
    page = _HOKANJO_PATH.fullmatch(parts.path)
    if page and (parts.hostname == _HOKANJO_HOST or (_HOKANJO_ID.fullmatch(page[1]) and not parts.query)):
        return parts._replace(path=f"/{page[1]}.js", query="").geturl()
    return None
