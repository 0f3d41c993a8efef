"""Unpacks zips from outside within limits, whatever their headers claim."""

import io
import zipfile
import zlib
from collections.abc import Collection

from tansaku._formats.refusals import FileTooLarge
from tansaku._wording import Unreadable

ZIP = b"PK\x03\x04"
OFFICE_FILES = ("xl/", "[Content_Types].xml", "mimetype")  # members that tell a workbook
MAX_UNPACKED_MB = 200  # with the members that are never unpacked
MAX_MEMBERS = 5_000

_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError, OverflowError)


def zip_names(data: bytes) -> list[str]:
    """List a zip's members, or nothing if it is no zip."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return archive.namelist()
    except _ZIP_FAULTS:
        return []


def unzipped(data: bytes, file: str, names: Collection[str], megabytes: int) -> dict[str, bytes]:
    """Unpack these members, which together may take `megabytes`."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if len(members) > MAX_MEMBERS:
                raise Unreadable("zip.too_many", file=file, most=MAX_MEMBERS)
            wanted = [member for member in members if member.filename in names]
            for counted, most in ((wanted, megabytes), (members, MAX_UNPACKED_MB)):
                if sum(member.file_size for member in counted) > most * 2**20:
                    raise FileTooLarge("zip.too_large", file=file, megabytes=most)
            return {member.filename: _unpack(archive, member) for member in wanted}
    except _ZIP_FAULTS:
        raise Unreadable("zip.damaged", file=file) from None


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # A header may understate the size, and only with these two does zipfile stop at the size asked for.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)


def zipped(members: dict[str, bytes], method: int) -> bytes:
    """Pack members as a zip. The same members always give the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in members.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o644 << 16
            archive.writestr(member, content, method)
    return packed.getvalue()
