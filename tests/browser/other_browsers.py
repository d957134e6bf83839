"""Firefox and WebKit through Selenium, behind a proxy that plays the venue's Wi-Fi."""

import contextlib
import os
import shutil
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy

from tests.servers import fetch, missing

# Browsers trust localhost as if it were HTTPS, which would hide what a phone on the venue's Wi-Fi lacks.
SITE = "http://venue.test"


class WiFi(ThreadingHTTPServer):
    """An HTTP proxy that leads to the site under test and nowhere else, and only while `is_up`."""

    def __init__(self, site_port):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.site_port, self.is_up = site_port, True
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        super().__exit__(*error)

    def capability(self):
        address = f"127.0.0.1:{self.server_port}"
        return Proxy({"httpProxy": address, "sslProxy": address})


class _Relay(BaseHTTPRequestHandler):
    def relay(self):
        if not (self.server.is_up and self.path.startswith(f"{SITE}/")):
            return
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        path = urlsplit(self.path)._replace(scheme="", netloc="").geturl()
        reply = fetch(self.server.site_port, path, dict(self.headers), self.command, body or None)
        self.send_response_only(reply.status)
        for name, value in reply.headers.items():
            if name.lower() != "connection":
                self.send_header(name, value)
        self.end_headers()
        with contextlib.suppress(ConnectionError):
            self.wfile.write(reply.body)

    do_GET = do_POST = relay

    def log_message(self, *details):
        pass


def _program(*names):
    return next(filter(None, map(shutil.which, names)), None) or missing(names[0])


def firefox(wifi):
    options = webdriver.FirefoxOptions()
    options.binary_location, options.proxy = _program("firefox-esr", "firefox"), wifi.capability()
    options.add_argument("-headless")
    options.set_preference("network.proxy.failover_direct", False)
    return webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver")))


@contextlib.contextmanager
def webkit(wifi):
    driver, options = _program("WebKitWebDriver"), webdriver.WebKitGTKOptions()
    found = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None) or missing("WebKit's MiniBrowser")
    options.binary_location, options.proxy = str(found), wifi.capability()
    options.add_argument("--automation")
    # WebKitGTK has no headless mode.
    with subprocess.Popen([_program("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            variables = {"DISPLAY": f":{screen.stdout.readline().strip()}", "LIBGL_ALWAYS_SOFTWARE": "1"}
            service = webdriver.WebKitGTKService(driver, env=os.environ | variables)
            with webdriver.WebKitGTK(options, service) as browser:
                yield browser
        finally:
            screen.terminate()
