"""Small zip files."""

import io
import zipfile


def zipped(members, method=zipfile.ZIP_DEFLATED):
    """The same bytes at any time, for the sake of the fuzzer's seed."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return packed.getvalue()
