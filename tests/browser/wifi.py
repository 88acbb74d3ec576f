"""A network between a phone and the server that can fail as a real one does."""

import threading
from contextlib import contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Relay(BaseHTTPRequestHandler):
    def relay(self):
        wifi = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if not wifi.is_up:
            return
        headers = {name: value for name, value in self.headers.items() if name != "Accept-Encoding"}
        server = HTTPConnection(wifi.target)
        server.request(self.command, self.path.replace(*reversed(wifi.renames)), body, headers)
        answer = server.getresponse()
        content = answer.read().replace(*(name.encode() for name in wifi.renames))
        server.close()
        if wifi.drops(self.command, self.path):
            wifi.dropped += 1
            return
        self.send_response_only(answer.status)
        for header in answer.getheaders():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST = relay


class Wifi(ThreadingHTTPServer):
    request_queue_size = 64
    is_up = True
    dropped = 0
    renames = ("", "")  # a text in the server's answers, and what the phone gets in its place

    def __init__(self, target, host):
        super().__init__(("127.0.0.1", 0), Relay)
        self.target, self.url = target.removeprefix("http://"), f"http://{host}:{self.server_port}"

    def drops(self, method, path):
        """Whether this request's reply gets lost. The server has done its work by then."""
        return False

    def handle_error(self, request, client_address):
        """A closed tab hangs up in the middle of an answer."""


@contextmanager
def wifi_to(service, host="127.0.0.1"):
    with Wifi(service.url, host) as wifi:
        threading.Thread(target=wifi.serve_forever, args=[0.05], daemon=True).start()
        yield wifi
        wifi.shutdown()
