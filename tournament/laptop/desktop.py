"""What the launcher asks of the desktop: a browser, and a console window that behaves."""

import ctypes
import signal
import subprocess
import sys
import webbrowser

_STD_INPUT_HANDLE = -10
_ENABLE_QUICK_EDIT_MODE, _ENABLE_EXTENDED_FLAGS = 0x40, 0x80


def open_browser(url: str) -> None:
    if sys.platform == "win32":
        webbrowser.open(url)
        return
    # In a session of its own: `webbrowser` may wait for the browser, which must also outlive our window.
    quiet = subprocess.DEVNULL
    command = [sys.executable, "-m", "webbrowser", "-t", url]
    subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)


def prepare_console() -> None:
    """On Windows, names the window and turns QuickEdit off: a stray click would freeze whatever logs."""
    if sys.platform == "win32":
        kernel = ctypes.WinDLL("kernel32")
        kernel.SetConsoleTitleW("Hanabi")
        kernel.GetStdHandle.restype = ctypes.c_void_p
        console, mode = ctypes.c_void_p(kernel.GetStdHandle(_STD_INPUT_HANDLE)), ctypes.c_ulong()
        if kernel.GetConsoleMode(console, ctypes.byref(mode)):
            kernel.SetConsoleMode(console, mode.value & ~_ENABLE_QUICK_EDIT_MODE | _ENABLE_EXTENDED_FLAGS)


def runs_in_a_window() -> bool:
    """Whether SIGHUP would mean that a terminal was closed. From a script, or under nohup, it does not."""
    has_terminal = any(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return has_terminal and hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN
