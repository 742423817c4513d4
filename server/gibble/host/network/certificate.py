"""A self-signed certificate, since a phone's browser offers its microphone over HTTPS only."""

import ssl
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from gibble.host.storage.private_files import write_privately

# iOS wants at most 825 days, SHA-2, RSA of 2048 bits, the server usage and alternative names.
LIFETIME = timedelta(days=800)
CLOCK_SLACK = timedelta(days=2)


@dataclass(frozen=True)
class Certificate:
    cert: Path
    key: Path

    def problem(self) -> str | None:
        """Why it could not serve a party today, if so."""
        try:
            # With no password given, OpenSSL would ask for one on the terminal.
            ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(self.cert, self.key, password="")
            details = x509.load_pem_x509_certificate(self.cert.read_bytes())
        except FileNotFoundError:
            return "it or its key is missing"
        except PermissionError:
            return "it or its key may not be read"
        except (OSError, ValueError):
            return "it is damaged or does not match its key"
        if not details.not_valid_before_utc <= datetime.now(UTC) < details.not_valid_after_utc - CLOCK_SLACK:
            return "it is out of date"
        return None


def kept_certificate(data: Path) -> Certificate:
    return Certificate(data / "certificate" / "cert.pem", data / "certificate" / "key.pem")


def ensure_certificate(data: Path, addresses: Iterable[str]) -> Certificate:
    """The kept certificate, made anew only if it cannot serve.

    A change of address does not renew it: phones remember that they accepted this very certificate,
    and show the same warning whatever names it holds.
    """
    certificate = kept_certificate(data)
    if certificate.problem():
        key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
        pem = serialization.Encoding.PEM
        secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        try:
            write_privately(certificate.key, secret)
            write_privately(certificate.cert, _self_signed(key, addresses).public_bytes(pem))
        except OSError as error:
            raise OSError(f"The certificate cannot be saved in {data}: {error.strerror}.") from error
    return certificate


def _self_signed(key: rsa.RSAPrivateKey, addresses: Iterable[str]) -> x509.Certificate:
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "gibble")])
    hosts = dict.fromkeys(["localhost", "127.0.0.1", *addresses])
    start = datetime.now(UTC) - CLOCK_SLACK
    return (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + LIFETIME)
        .add_extension(x509.SubjectAlternativeName([_named(host) for host in hosts]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        # Whoever installs it must not thereby trust this key for other sites.
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )


def _named(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(host))
    except ValueError:
        return x509.DNSName(host.encode("idna").decode())
