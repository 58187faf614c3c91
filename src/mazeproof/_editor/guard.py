"""Lets in only the editor's own page.

Any site that the user visits can send requests to loopback, also under a name of its own that it points
there. So a request must name this host, come from no other origin, and hold the token of the printed address.
"""

from secrets import compare_digest

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send


class Guard:
    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self._app, self._token = app, token.encode()
        self._hosts = {name + f":{port}" * (port != 80) for name in ("127.0.0.1", "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(HTTPConnection(scope))
        await (PlainTextResponse(refusal, 403) if refusal else self._app)(scope, receive, send)

    def _refusal(self, request: HTTPConnection) -> str | None:
        host = request.headers.get("host", "").lower()
        if host not in self._hosts:
            return "The editor answers only under the address that it printed."
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return "The editor answers only its own page."
        if not compare_digest(request.query_params.get("token", "").encode(), self._token):
            return "Open the whole address that `mazeproof edit` printed. It is new each time."
        return None
