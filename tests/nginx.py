"""Runs the real nginx in front of a test's server, on loopback."""

import contextlib
import http.client
import os
import re
import shutil
import ssl
import subprocess
from dataclasses import dataclass

from tests.servers import ROOT, Reply, eventually, free_port, missing

SITE = "hanabi.example.org"


@dataclass
class Nginx:
    port: int
    tls: ssl.SSLContext

    def get(self, path, **headers):
        headers = {"Host": SITE} | {name.replace("_", "-"): value for name, value in headers.items()}
        connection = http.client.HTTPSConnection("127.0.0.1", self.port, context=self.tls)
        with contextlib.closing(connection):
            connection.request("GET", path, headers=headers)
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())


@contextlib.contextmanager
def nginx_before(server, folder):
    """The shipped configuration, with only its ports and paths changed."""
    program = shutil.which("nginx") or missing("nginx")
    port, certificate = free_port(), folder / "fullchain.pem"
    request = ["req", "-x509", "-nodes", "-subj", f"/CN={SITE}"]
    request += ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1"]
    subprocess.run(
        ["openssl", *request, "-keyout", folder / "privkey.pem", "-out", certificate],
        check=True,
        capture_output=True,
    )
    site = (ROOT / "docs" / "nginx.conf").read_text()
    for shipped, ours in {
        "127.0.0.1:8000": f"127.0.0.1:{server.port}",
        "listen 80;": f"listen 127.0.0.1:{free_port()};",
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/hanabi": folder,
        "/var/cache/hanabi": folder / "cache",
    }.items():
        site = site.replace(shipped, str(ours))
    scratch = "".join(
        f"{kind}_temp_path {folder}/{kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    user = "user root;" * (os.geteuid() == 0)
    # The lines that the shipped file asks to have in nginx's main one.
    crowds = " ".join(re.findall(r"^#   (.*)", site, re.M))
    (folder / "nginx.conf").write_text(
        f"{user} daemon off; pid {folder}/pid; {crowds} "
        f"http {{ access_log {folder}/access.log; {scratch}\n{site} }}"
    )
    context = ssl.create_default_context(cafile=certificate)
    context.check_hostname = False

    with subprocess.Popen([program, "-c", folder / "nginx.conf", "-e", folder / "error.log"]) as process:
        try:
            eventually(lambda: (folder / "pid").exists() or process.poll() is not None)
            yield Nginx(port, context)
        finally:
            process.terminate()
