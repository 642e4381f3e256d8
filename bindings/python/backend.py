"""What pip calls to build the package (PEP 517). make does the work, so pip has nothing to download but NumPy."""

from __future__ import annotations

import base64
import hashlib
import os
import re
import subprocess
import sysconfig
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

METADATA = """Metadata-Version: 2.1
Name: golua
Version: {version}
Summary: An embeddable engine for evolving and training game players
Requires-Python: >=3.9
Requires-Dist: numpy>=1.21
"""

WHEEL = """Wheel-Version: 1.0
Generator: golua
Root-Is-Purelib: false
Tag: {tag}
"""


def _record(path: str, contents: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(contents).digest()).rstrip(b"=").decode()
    return f"{path},sha256={digest},{len(contents)}\n"


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    subprocess.run(["make", f"-j{os.cpu_count()}", "BUILD=build", "python"], cwd=ROOT, check=True)
    package = sorted((ROOT / "build/python/golua").iterdir())
    files = {f"golua/{path.name}": path.read_bytes() for path in package if path.is_file()}
    (version,) = re.findall(r'__version__ = "(.*)"', files["golua/__init__.py"].decode())
    tag = "py3-none-" + re.sub("[-.]", "_", sysconfig.get_platform())
    about, name = f"golua-{version}.dist-info", f"golua-{version}-{tag}.whl"
    files[f"{about}/METADATA"] = METADATA.format(version=version).encode()
    files[f"{about}/WHEEL"] = WHEEL.format(tag=tag).encode()
    with zipfile.ZipFile(Path(wheel_directory, name), "w", zipfile.ZIP_DEFLATED) as wheel:
        for path, contents in files.items():
            wheel.writestr(path, contents)
        wheel.writestr(f"{about}/RECORD", "".join(map(_record, files, files.values())) + f"{about}/RECORD,,\n")
    return name
