"""Where an installed build starts. It also stands in for the `python` that a checkout starts for small jobs."""

import os
import sys

from dsh_automations_gui import start
from dsh_automations_gui.desktop import frozen
from dsh_automations_gui.dsh import reaper


def main(arguments: list[str]) -> int:
    frozen.hide_libraries_from_children()
    if sys.platform == "darwin":  # Our OpenSSL would look for certificates where the build machine had them.
        os.environ.setdefault("SSL_CERT_FILE", "/etc/ssl/cert.pem")
    match arguments:
        case [reaper.OPTION, *session_ids]:
            reaper.main(session_ids)
            return 0
        case ["--join-path" | "--leave-path" as option] if sys.platform == "win32":
            import user_path

            user_path.set_listed(str(frozen.program().parent), listed=option == "--join-path")
            return 0
        case ["-E", "-m", "dsh_automations_gui", *arguments]:  # How the plugin in the user's own DSH starts us.
            pass
        case [frozen.HOME_OPTION, home, *arguments]:
            os.environ["DSH_AUTOMATIONS_HOME"] = home
    return start.main(arguments)


sys.exit(main(sys.argv[1:]))
