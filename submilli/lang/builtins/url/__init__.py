"""`URL` and `URLSearchParams`: https://url.spec.whatwg.org/#api"""

from submilli.lang.builtins.url.locator import PARTS, URL, Url
from submilli.lang.builtins.url.params import URL_SEARCH_PARAMS, SearchParams

__all__ = ["PARTS", "URL", "URL_SEARCH_PARAMS", "SearchParams", "Url"]

GLOBALS = {"URL": URL, "URLSearchParams": URL_SEARCH_PARAMS}
