"""A bad connection between a laptop and its site, both on loopback."""

import socket
import threading
from contextlib import suppress
from http.client import HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle

from tests.servers import fetch


class Proxy(ThreadingHTTPServer):
    """Each update meets the next of `faults`. `is_down` drops every request."""

    def __init__(self, site_port, faults=("none",)):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.site_port, self.faults, self.is_down = site_port, cycle(faults), False
        self.met, self.sizes, self.delayed = [], [], []

    def __enter__(self):
        threading.Thread(target=self.serve_forever).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def through(self, link):
        return link.strip().replace(f":{self.site_port}/", f":{self.server_port}/")

    def forward(self, path, body):
        return fetch(self.site_port, path, {"Content-Type": "application/gzip"}, "POST", body)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        with suppress(OSError, HTTPException):
            if not self.server.is_down:
                self._relay(self.server, body)

    def _relay(self, proxy, body):
        fault = next(proxy.faults) if body else "none"
        if body:
            proxy.met.append(fault)
            proxy.sizes.append(len(self.requestline) + len(bytes(self.headers)) + len(body))
        if fault == "cut":
            with socket.create_connection(("127.0.0.1", proxy.site_port)) as site:
                site.sendall(self.raw_requestline + bytes(self.headers) + body[: len(body) // 2])
            return
        if fault == "delayed":
            proxy.delayed.append((self.path, body))
            return
        if fault == "repeated":
            proxy.forward(self.path, body)
        reply = proxy.forward(self.path, body)
        # What was delayed arrives after each later update.
        for request in proxy.delayed if body else ():
            proxy.forward(*request)
        if fault != "unanswered":
            self.send_response(reply.status)
            self.send_header("Content-Length", str(len(reply.body)))
            self.end_headers()
            self.wfile.write(reply.body)

    def log_message(self, *arguments):
        """Its lines would hold the link."""
