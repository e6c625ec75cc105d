# PyInstaller's recipe for every system. One folder, so that nothing is unpacked at a start and Qt can be replaced.
import sys
from pathlib import Path

from packaging.version import Version

sys.path.insert(0, SPECPATH)
import contents
from icons import draw_icon
from notices import notices

output = Path(DISTPATH)
(output / "NOTICES.txt").write_text(notices(contents.distributions()), encoding="utf-8")

analysis = Analysis(
    ["entry.py"],
    hiddenimports=contents.modules(),
    excludes=contents.excluded_modules(),
    # Modules stay files. An app that is upgraded while it runs would read an archive at the old one's offsets.
    noarchive=True,
)
# The first hook would load Qt for every command, and set variables that children inherit. Qt's wheel needs neither.
# The second would slow every command, for the sake of multiprocessing's workers, of which the app starts none.
scripts = [script for script in analysis.scripts if script[0] not in ("pyi_rth_pyside6", "pyi_rth_multiprocessing")]
files = contents.without_unused(analysis.binaries + analysis.datas) + list(contents.data_files())
files.append(("NOTICES.txt", str(output / "NOTICES.txt"), "DATA"))
archive = PYZ(analysis.pure)


def program(name, **options):
    return EXE(archive, scripts, exclude_binaries=True, name=name, **options)


if sys.platform == "win32":
    icon = draw_icon(output / "app.ico", 256)
    programs = [program("dsh-automations", icon=icon), program("dsh-automationsw", icon=icon, console=False)]
else:
    # On macOS a console program would make a background app. A windowed one still has a terminal's streams.
    programs = [program("dsh-automations", console=sys.platform != "darwin")]
folder = COLLECT(*programs, files, name="dsh-automations")

if sys.platform == "linux":
    for size_px in (48, 64, 128, 256):
        draw_icon(output / f"{size_px}x{size_px}.png", size_px)
elif sys.platform == "darwin":
    release = Version(contents.APP.version).base_version  # Apple allows only numbers.
    BUNDLE(
        folder,
        name="DSH Automations.app",
        icon=draw_icon(output / "app.icns", 1024),
        bundle_identifier="local.dsh-automations.app",
        version=release,
        info_plist={"CFBundleVersion": release, "LSApplicationCategoryType": "public.app-category.developer-tools"},
    )
