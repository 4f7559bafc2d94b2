"""Tells a database that is out of reach from one that refused a statement."""

import ssl

from sqlalchemy import exc

MAC_CERTIFICATES = (
    "On a Mac, Python from python.org has no root certificates until you run Install Certificates.command, "
    "in its folder under Applications."
)

_SQLITE_STATEMENT_FAULTS = ("SQLITE_ERROR", "SQLITE_CONSTRAINT", "SQLITE_TOOBIG", "SQLITE_MISMATCH")
# Connection, read-only, sign-in, no such database, resources, locks, shutdown, system, corruption.
_POSTGRES_OUTAGES = ("08", "25006", "25P03", "28", "3D", "53", "55", "57", "58", "XX")


def is_outage(error: Exception) -> bool:
    if not isinstance(error, exc.DBAPIError):
        return isinstance(error, OSError | exc.TimeoutError)
    if name := _sqlite_name(error):
        return not name.startswith(_SQLITE_STATEMENT_FAULTS)
    return was_cut_off(error) or str(getattr(error.orig, "sqlstate", "")).startswith(_POSTGRES_OUTAGES)


def is_locked(error: Exception) -> bool:
    """PostgreSQL gave up waiting for another process's lock, and nothing was saved."""
    return getattr(getattr(error, "orig", None), "sqlstate", "") == "55P03"


def was_cut_off(error: Exception) -> bool:
    """The connection had died, so a new one may well work."""
    return isinstance(error, exc.DBAPIError) and error.connection_invalidated


def may_have_committed(error: Exception) -> bool:
    """For an outage during COMMIT. Only a write that was turned away is sure to have saved nothing."""
    return _sqlite_name(error) not in ("SQLITE_FULL", "SQLITE_IOERR_WRITE")


def cause_of(error: BaseException) -> str:
    """The driver's own words, without the statement."""
    cause = error.orig if isinstance(error, exc.DBAPIError) else error
    return str(cause).partition("\n")[0] or type(cause).__name__


def advice_on(error: BaseException) -> str:
    """Gives a line to add when the driver's words on a failed connection name no parameter."""
    if isinstance(error, ssl.SSLCertVerificationError):
        return (
            "\nsslmode, sslrootcert or channel_binding asks for this check. Set sslrootcert to the file of "
            "your host's root certificate, and use the host name that its server's certificate has."
            f"\n{MAC_CERTIFICATES}"
        )
    if isinstance(error, ssl.SSLError):
        return "\nCheck the URL's sslmode, and any sslrootcert, sslcert, sslkey or sslpassword."
    return "\nCheck the URL's target_session_attrs." if "target attribute" in str(error) else ""


def _sqlite_name(error: Exception) -> str:
    return getattr(getattr(error, "orig", None), "sqlite_errorname", "")
