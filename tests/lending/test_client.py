"""What a laptop says when something else than its site answers. Every server here is on loopback."""

import ssl
import threading
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import certifi
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tournament.core.refusal import Refusal
from tournament.laptop.borrowing import client

PATH = "/links/laptop/secret/"


@contextmanager
def answering(status, body=b"<h1>Wi-Fi</h1>", tls=None, missing=0):
    """Yields its port, and the list of the requests that it has had."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            asked.append(self.path)
            self.send_response(status)
            self.send_header("Location", "/portal/")
            self.send_header("Content-Length", str(len(body) + missing))
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_POST

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server.server_port, asked
        finally:
            server.shutdown()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a link"),
        ("https://site.invalid/events/final/", "not a link"),
        ("https://site.invalid/links/team/secret/", "not a link"),
        (f"https://site.invalid:99999{PATH}", "not a link"),
        (f"http://localhost@site.invalid{PATH}", "not a link"),
        (f"ftp://site.invalid{PATH}", "not a link"),
        (f"http://site.invalid{PATH}", "must start with https"),
        (f"http://127.0.0.1.site.invalid{PATH}", "must start with https"),
    ],
)
def test_a_wrong_link_is_refused_as_it_is_read(text, cause):
    with pytest.raises(Refusal, match=cause):
        client.checked_link(text)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ({"status": 200}, "sign-in page"),
        ({"status": 200, "body": b'{"captive": true}'}, "sign-in page"),
        ({"status": 302}, "sign-in page"),
        ({"status": 307}, "sign-in page"),
        ({"status": 511}, "sign-in page"),
        ({"status": 404}, "same version"),
        ({"status": 502}, "error 502"),
        ({"status": 200, "missing": 10}, "cannot be reached"),
    ],
)
def test_another_answer_gets_a_plain_message_and_no_redirect_is_followed(reply, cause):
    with answering(**reply) as (port, asked), pytest.raises(Refusal, match=cause):
        client.ask(f"http://127.0.0.1:{port}{PATH}", "borrow")
    assert len(asked) == 1


def certificate_file(folder, first_day):
    key, start = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC) + timedelta(days=first_day)
    name = x509.Name.from_rfc4514_string("CN=localhost")
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, start, start + timedelta(days=2))
    certificate = builder.sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (path := folder / "site.pem").write_bytes(private + certificate.public_bytes(pem))
    return path


@pytest.mark.parametrize(
    ("is_trusted", "first_day", "host", "cause"),
    [
        (True, -1, "localhost", "error 502"),
        (False, -1, "localhost", "cannot be trusted"),
        (True, -1, "127.0.0.1", "cannot be trusted"),
        (True, 30, "localhost", "laptop’s date"),
        (True, -30, "localhost", "laptop’s date"),
    ],
)
def test_certificates_are_checked_even_where_the_system_has_no_authorities(
    tmp_path, monkeypatch, is_trusted, first_day, host, cause
):
    path, tls = certificate_file(tmp_path, first_day), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(path)
    monkeypatch.setattr(client, "_tls", client._tls.__wrapped__)
    if is_trusted:
        monkeypatch.setattr(certifi, "where", lambda: str(path))
    with answering(502, tls=tls) as (port, asked), pytest.raises(Refusal, match=cause):
        client.ask(f"https://{host}:{port}{PATH}", "borrow")
    assert bool(asked) == (cause == "error 502")
