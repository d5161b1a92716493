# SPDX-License-Identifier: MIT
"""Gather the headers that go over include/windows: MINGW_FOLDER WRL_FOLDER OURS OUTPUT"""

import pathlib
import re
import sys
from collections.abc import Iterator

FROM_MINGW = """
    _mingw_unicode concurrencysal fltwinerror poppack pshpack1 pshpack2 pshpack4 pshpack8 sal
    winapifamily winerror
    d3d9 d3d9caps d3d9types
    d3d10 d3d10_1 d3d10_1shader d3d10effect d3d10misc d3d10sdklayers d3d10shader
    d3d11 d3d11_1 d3d11_2 d3d11_3 d3d11_4 d3d11sdklayers d3d11shader
    d3d12shader d3dcommon d3dcompiler
    dxgi dxgi1_2 dxgi1_3 dxgi1_4 dxgi1_5 dxgi1_6 dxgicommon dxgidebug dxgiformat dxgitype
    dcommon wincodec
""".split()

# Each of these ends by including ours of that name, from include/windows/supplements.
SUPPLEMENTED = """d3d9 d3d10 d3d10_1 d3d11 d3d11_1 d3d11_3 d3d11sdklayers d3d11shader
                  d3dcommon sal""".split()

# These cannot come first. Each includes the other before its own guard.
NEEDS = {"d3d9caps": "d3d9types", "d3d10shader": "d3d10"}

# Headers that only lead to another. DXVK Native has windows_base.h, and DirectX-Headers has wsl/.
LEADS = {
    "windows": """basetsd combaseapi debugapi errhandlingapi handleapi libloaderapi minwindef oaidl
                  objbase objidl ocidl ole2 profileapi rpc rpcndr sdkddkver synchapi unknwnbase
                  windows_base winnt wtypes wsl/winadapter""",
    "sal": "specstrings",
    "supplements/wrl": "wrl wrl/client wrl/implements",
}

# As Microsoft's pages and samples write them. They have a folder of their own, since on a file
# system that ignores case they would replace the others.
SPELLINGS = """WinError Unknwn Objbase ObjBase InitGuid D3D9 D3D9Types D3D10 D3D10_1 D3D11
               D3D11_1 D3D11Shader D3Dcommon D3DCommon D3Dcompiler D3DCompiler DXGI DXGI1_2
               DXGIDebug DXGIFormat OCIdl SDKDDKVer wrl\\client""".split()

# The C and C++ libraries use these names for their own variables.
RESERVED = re.compile(r"^#define __(in|out|deref|range)\b.*$", re.MULTILINE)

PREAMBLE = "#pragma once\n#pragma GCC system_header\n"


def adapt(name: str, text: str, own: set[str]) -> str:
    """One of mingw-w64's headers. It finds ours first, whatever else is on the include path."""
    text = re.sub(r"(#\s*include\s*)<(\w+)\.h>",
                  lambda match: f'{match[1]}"{match[2]}.h"' if match[2] in own else match[0], text)
    lines = ["/* From mingw-w64. Weft's build has changed its includes and its last lines. */"]
    if name in NEEDS:
        lines.append(f'#include "{NEEDS[name]}.h"')
    # Packing is pushed and popped any number of times.
    lines.append("#pragma GCC system_header" if "pack" in name else PREAMBLE)
    if name.startswith("d"):
        lines.append('#include "windows.h"')
    lines.append(RESERVED.sub("", text))

    for interface in dict.fromkeys(re.findall(r"DEFINE_GUID\(IID_(\w+)", text)):
        is_declared = re.search(rf"DECLARE_INTERFACE\w*\({interface}\b", text)
        if is_declared and not re.search(rf"__CRT_UUID_DECL\({interface}\b", text):
            lines.append(f"WEFT_UUID_FROM_IID({interface})")
    return "\n".join([*lines, ""])


def headers(mingw: pathlib.Path, wrl: pathlib.Path,
            ours: pathlib.Path) -> Iterator[tuple[str, str]]:
    leads = {name: target for target, names in LEADS.items() for name in names.split()}
    own = {*FROM_MINGW, *leads, *(path.stem for path in ours.glob("*.h"))}

    for name in FROM_MINGW:
        text = (mingw / f"{name}.h").read_text(encoding="utf-8")
        text = adapt(name, text, own)
        yield name, text + (f'#include "supplements/{name}.h"\n' if name in SUPPLEMENTED else "")
        # The DLLs take Direct3D from here too, over their compiler's own windows.h.
        if name.startswith("d"):
            yield f"../direct3d/{name}", text
    yield "wsl/wrladapter", PREAMBLE + (wrl / "wrladapter.h").read_text(encoding="utf-8")
    for name, target in leads.items():
        yield name, f'#include "{target}.h"\n'
    for name in SPELLINGS:
        yield f"spellings/{name}", "#include <%s.h>\n" % name.lower().replace("\\", "/")
    yield "spellings/Windows", "#include <weft_unported.h>\n"


def main(mingw: pathlib.Path, wrl: pathlib.Path, ours: pathlib.Path, output: pathlib.Path) -> None:
    for name, text in headers(mingw, wrl, ours):
        path = output / f"{name}.h"
        path.parent.mkdir(parents=True, exist_ok=True)
        # A file that has not changed keeps its time, so that nothing is compiled again.
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(*map(pathlib.Path, sys.argv[1:]))
