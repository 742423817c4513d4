import http.client
import logging
import os
import socket
import ssl
import threading
import time
from contextlib import closing, contextmanager
from datetime import timedelta

import ifaddr
import pytest
import websocket
from cryptography import x509

from gibble.host.network import certificate as certificates
from gibble.host.network import event_loop, sockets
from gibble.host.network.certificate import Certificate, ensure_certificate
from gibble.host.network.event_loop import EventLoop
from gibble.host.network.servers import addresses
from tests.host.venue import Venue


def app(environ, start_response):
    start_response("200 OK", [])
    return [environ["wsgi.url_scheme"].encode()]


@contextmanager
def serving(port=0, certificate=None, site=app):
    with EventLoop() as loop:
        yield loop.listen(loop.threaded(site, 1 << 20), "127.0.0.1", port, certificate)


def get(connection):
    with closing(connection):
        connection.request("GET", "/?token=secret")
        return connection.getresponse().read().decode()


def test_addresses_are_not_logged(capfd, caplog):
    caplog.set_level(logging.DEBUG)
    with serving() as port:
        assert get(http.client.HTTPConnection("127.0.0.1", port)) == "http"
    assert "secret" not in caplog.text + "".join(capfd.readouterr())


def test_a_taken_port_is_named_and_a_restarted_host_gets_it_back(capfd):
    with serving() as port:
        get(http.client.HTTPConnection("127.0.0.1", port))
        with pytest.raises(OSError, match=f"^Port {port} is already in use"), serving(port):
            pass
    with serving(port):
        assert get(http.client.HTTPConnection("127.0.0.1", port)) == "http"
    assert capfd.readouterr().err == ""


def test_a_port_out_of_range_is_refused():
    with pytest.raises(OSError, match="no port 70000"), serving(70000):
        pass


def test_phones_that_stall_or_refuse_the_certificate_block_nobody(tmp_path, capfd):
    certificate = ensure_certificate(tmp_path, [])
    trusting = ssl.create_default_context(cafile=certificate.cert)
    with serving(certificate=certificate) as port, socket.create_connection(("127.0.0.1", port)):
        with pytest.raises(ssl.SSLCertVerificationError):
            get(http.client.HTTPSConnection("127.0.0.1", port, timeout=10))
        assert get(http.client.HTTPSConnection("127.0.0.1", port, timeout=10, context=trusting)) == "https"
    assert capfd.readouterr().err == ""


@contextmanager
def secure_connection(data):
    certificate = ensure_certificate(data, [])
    trusting = ssl.create_default_context(cafile=certificate.cert)
    with (
        serving(certificate=certificate) as port,
        closing(http.client.HTTPSConnection("127.0.0.1", port, timeout=10, context=trusting)) as connection,
    ):
        yield connection


def test_a_phone_that_polls_shakes_hands_once_even_if_its_requests_go_unread(tmp_path):
    with secure_connection(tmp_path) as connection:
        connection.connect()
        first = connection.sock
        for size in (0, 4300, 1, 100_000) * 5:
            connection.request("POST", "/", b"GET /" * size)
            assert connection.getresponse().read() == b"https"
            assert connection.sock is first


def test_a_connection_that_is_silent_is_closed(tmp_path, monkeypatch, capfd):
    monkeypatch.setattr(event_loop, "IDLE_SECONDS", 0.5)
    with secure_connection(tmp_path) as connection:
        connection.connect()
        with socket.create_connection(("127.0.0.1", connection.port)) as before_its_handshake:
            assert connection.sock.recv(1) == before_its_handshake.recv(1) == b""
    assert capfd.readouterr().err == ""


def test_a_request_that_blocks_holds_up_no_other():
    released = threading.Event()

    def site(environ, start_response):
        released.set() if environ["PATH_INFO"] == "/" else released.wait(30)
        return app(environ, start_response) if released.is_set() else []

    with serving(site=site) as port, closing(http.client.HTTPConnection("127.0.0.1", port)) as slow:
        slow.request("GET", "/slow")
        get(http.client.HTTPConnection("127.0.0.1", port, timeout=10))
        assert slow.getresponse().read() == b"http"


def test_a_page_that_streams_small_chunks_to_a_busy_host_stays_and_loses_nothing(
    tmp_path, monkeypatch, capfd, caplog
):
    monkeypatch.setattr(sockets, "PING_SECONDS", 0.2)
    monkeypatch.setattr(sockets, "PONG_SECONDS", 1)
    chunks, fed = [number.to_bytes(2) * 320 for number in range(500)], []
    with Venue(tmp_path) as venue:
        tv = venue.party(0).tv
        venue.host.rooms[0].microphones.feed = lambda _, audio: time.sleep(0.3) or fed.append(audio)
        for chunk in chunks:
            tv.emit("audio", chunk)

        assert tv.take("add_bot")["ok"]
    assert b"".join(fed) == b"".join(chunks)
    assert capfd.readouterr().err + caplog.text == ""


def test_audio_that_follows_the_end_of_its_socket_leaves_no_traceback(venue, capfd):
    url = f"ws://127.0.0.1:{venue.port}/socket.io/?EIO=4&transport=websocket"
    with closing(websocket.create_connection(url, timeout=30, http_no_proxy=["127.0.0.1"])) as raw:
        raw.send("40")
        assert (raw.recv()[:1], raw.recv()[:2]) == ("0", "40")
        raw.send("41")
        for _ in range(20):
            raw.send('451-["audio",{"_placeholder":true,"num":0}]')
            raw.send_binary(bytes(640))
        raw.send("40")
        assert raw.recv().startswith("40")
    assert capfd.readouterr().err == ""


def test_a_certificate_that_cannot_be_used_is_named(tmp_path):
    missing = Certificate(tmp_path / "own.pem", tmp_path / "own.key")
    with (
        pytest.raises(OSError, match=r"own\.pem cannot be used: it or its key is missing"),
        serving(0, missing),
    ):
        pass


def test_the_home_network_comes_before_virtual_ones(monkeypatch):
    listed = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "eth1": "169.254.3.4",
        "eth0": "10.0.0.7",
        "en0": ("fe80::1", 0, 0),
        "wlan0": "192.168.1.20",
    }
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in listed.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert addresses() == ["192.168.1.20", "10.0.0.7", "192.168.56.1", "172.17.0.1"]


def test_the_certificate_meets_apples_terms_and_is_kept(tmp_path):
    certificate = ensure_certificate(tmp_path, ["192.168.1.20"])
    first = certificate.cert.read_bytes()
    details = x509.load_pem_x509_certificate(first)
    names = details.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    usages = details.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    assert {str(name.value) for name in names} == {"localhost", "127.0.0.1", "192.168.1.20"}
    assert x509.ExtendedKeyUsageOID.SERVER_AUTH in usages
    assert details.not_valid_after_utc - details.not_valid_before_utc <= timedelta(days=825)
    assert details.public_key().key_size >= 2048
    assert os.name == "nt" or certificate.key.stat().st_mode & 0o777 == 0o600
    assert ensure_certificate(tmp_path, ["10.0.0.7"]).cert.read_bytes() == first


@pytest.mark.parametrize("fault", ["expired", "damaged", "no key", "another key"])
def test_a_certificate_that_cannot_serve_is_renewed(tmp_path, monkeypatch, fault):
    with monkeypatch.context() as patch:
        if fault == "expired":
            patch.setattr(certificates, "LIFETIME", timedelta(days=1))
        certificate = ensure_certificate(tmp_path, [])
    if fault == "damaged":
        certificate.cert.write_bytes(certificate.cert.read_bytes()[:300])
    if fault == "no key":
        certificate.key.unlink()
    if fault == "another key":
        ensure_certificate(tmp_path / "other", []).key.replace(certificate.key)
    assert certificate.problem()
    assert ensure_certificate(tmp_path, []).problem() is None
