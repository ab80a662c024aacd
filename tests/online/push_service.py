"""A stand-in push service. It checks the VAPID token (RFC 8292) and decrypts the message (RFC 8291)."""

import json
import os
import re
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.processes import wait_until


def text_of(raw):
    return urlsafe_b64encode(raw).rstrip(b"=").decode()


def point(raw):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw)


class Mailbox:
    """One browser's subscription. `status` is the service's answer, which waits while `open` is clear."""

    def __init__(self, endpoint, site_key):
        self.site_key, self.status, self.open = site_key, 201, Event()
        self.open.set()
        self.messages, self.headers = [], []
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._public = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": text_of(self._public), "auth": text_of(self._auth)}
        self.subscription = {"endpoint": endpoint, "expirationTime": None, "keys": keys}

    def wait_for(self, count):
        wait_until(lambda: len(self.messages) >= count, f"{count} pushes")
        return self.messages[count - 1]

    def take(self, headers, body):
        token, key = re.fullmatch(r"vapid t=(\S+), k=(\S+)", headers["Authorization"]).groups()
        assert key == self.site_key
        # The library leaves the port out of the audience. No real service has one.
        claims = jwt.decode(
            token, point(urlsafe_b64decode(f"{key}==")), ["ES256"], audience="http://127.0.0.1"
        )
        assert claims["exp"] <= time.time() + 24 * 3600
        assert re.fullmatch(r"mailto:\S+@\S+", claims["sub"])
        assert headers["Content-Encoding"] == "aes128gcm"
        assert int(headers["TTL"]) > 0
        self.headers.append(headers)
        self.messages.append(json.loads(self._decrypt(body)))

    def _decrypt(self, body):
        salt, sender, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self._key.exchange(ec.ECDH(), point(sender))
        secret = HKDF(SHA256(), 32, self._auth, b"WebPush: info\0" + self._public + sender).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        padded = AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")
        assert padded.endswith(b"\2")
        return padded[:-1]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.calls.append(self.path)
        mailbox = self.server.mailboxes[self.path]
        mailbox.take(self.headers, self.rfile.read(int(self.headers["Content-Length"])))
        mailbox.open.wait()
        self.send_response(mailbox.status)
        self.send_header("Location", f"{self.server.url}/elsewhere")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.mailboxes, self.calls = {}, []
        Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    @property
    def env(self):
        """With this, a server can call no service but this one."""
        return {"SHUTBOX_PUSH_SERVICES": self.url, "no_proxy": "127.0.0.1"}

    def mailbox(self, site_key):
        path = f"/push/{len(self.mailboxes)}"
        self.mailboxes[path] = Mailbox(self.url + path, site_key)
        return self.mailboxes[path]

    def __exit__(self, *_):
        for mailbox in self.mailboxes.values():
            mailbox.open.set()
        self.shutdown()
        self.server_close()
