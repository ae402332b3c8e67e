"""The raylib binding, imported without its chatter."""

import logging
from functools import cache
from typing import Any

from framework.core.errors import NoDisplayError

logging.getLogger("raylib").setLevel(logging.CRITICAL)
try:
    import raylib
except ImportError as error:
    raise NoDisplayError(
        f"raylib cannot be loaded ({error}); on Debian or Ubuntu, install libx11-6"
    ) from None

# Typed loosely, because the stubs lack the RL_ and GLFW_ constants and take no pointers.
rl: Any = raylib
ffi: Any = raylib.ffi

rl.SetTraceLogLevel(rl.LOG_NONE)  # it would go to stdout, among a command's results


@cache
def gl_function(name: str, arguments: str, result: str = "void") -> Any:
    """An OpenGL function that rlgl does not offer. It needs a window, and lasts as long."""
    kind = f"{result} (__stdcall *)({arguments})"  # which only 32-bit Windows tells from the usual
    return ffi.cast(kind, rl.glfwGetProcAddress(name.encode()))
