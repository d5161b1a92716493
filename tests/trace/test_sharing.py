# SPDX-License-Identifier: MIT
"""Traces that misuse shared resources."""

from common import BUILD, Case

DEVICE = """weft-trace 1
OpenAdapter10(pOpenData = {Interface = 0xa0001, hAdapter = @a})
d3d10.CreateDevice(hAdapter = @a, pCreateData = {Interface = 0xa0001, hDrvDevice = @d})
"""


def create(name, size, flags="shared"):
    return f"""d3d10.CreateResource(hDevice = @d, hResource = @{name}, pCreateResource = {{
        ResourceDimension = texture2d, Format = r8_unorm, MiscFlags = {flags}, MipLevels = 1,
        pMipInfoList = [{{TexelWidth = {size}, TexelHeight = {size}, TexelDepth = 1}}],
        ArraySize = 1, SampleDesc = {{Count = 1}}, BindFlags = shader_resource}})
    """


def reopen(name):
    return f"""trace.Share(hDevice = @d, hResource = @{name})
        d3d10.OpenResource(hDevice = @d, hResource = @opened_{name}, pOpenResource = {{}})
    """


def destroy(name):
    return f"d3d10.DestroyResource(hDevice = @d, hResource = @{name})\n"


class Sharing(Case):
    def test_opened_resources_count_towards_the_memory_limit(self):
        self.write(DEVICE + "".join(create(name, 4096) + reopen(name) + destroy(name)
                                    for name in "uvwx"))
        result = self.run_program("prlimit", f"--rss={48 << 20}", BUILD / "weft", "replay",
                                  "a.trace", status=2)
        self.assertIn("more than the limit of 48 MiB", result.stderr)

    def test_rotated_memory_is_not_taken_for_a_later_resource(self):
        names = [f"r{number}" for number in range(32)]
        rotate = ("dxgi.RotateResourceIdentities("
                  "pData = {{hDevice = @d, pResources = [@{0}, @{0}_back], Resources = 2}})\n")
        pairs = [create(name, 64) + create(name + "_back", 64) + rotate.format(name)
                 for name in names]
        self.write(DEVICE + "".join(pairs) + "".join(map(destroy, names))
                   + create("plain", 1, flags=0) + reopen("plain"))
        self.assertIn("not shared", self.weft("replay", "a.trace", status=2).stderr)
