# SPDX-License-Identifier: MIT
"""weft inspect --html, and its page in a real browser."""

import io
import os
import random
import shutil
import struct

import planted
from chromium import Chromium
from common import BUILD, QUADRANT_PICTURE, SAMPLES, TEXT, Case
from PIL import Image

HOSTILE = "</script><img src=x onerror=alert(1)><!-- &amp; \"'\\"
DRAW = "VertexCount = 3, StartVertexLocation = 0"

SETTLE = """
const frame = () => new Promise(requestAnimationFrame);
return frame().then(frame).then(async () => {
  while (document.body.getAttribute("aria-busy") !== "false") await frame();
});"""

# The middle of each texel of a picture that fits the stage.
SHOWN = """
const [width, height] = arguments, canvas = document.getElementById("canvas");
const zoom = parseInt(document.getElementById("zoom").textContent) / 100;
const context = canvas.getContext("2d");
return Array.from({length: width * height}, (_, i) => Array.from(context.getImageData(
  canvas.width / 2 + (i % width + 0.5 - width / 2) * zoom,
  canvas.height / 2 + (Math.floor(i / width) + 0.5 - height / 2) * zoom, 1, 1).data));"""


def say(call, name, text, arguments=""):
    call(f"weft.{name}", f"{arguments} Size = {len(text)}, pText = <{text.encode().hex()}>")


def texture(call, name, code, size, data):
    call.resource(name, "shader_resource", [size],
                  f"Format = {code}, pInitialDataUP = [{{pSysMem = <{data.hex()}>}}],")
    call("CreateShaderResourceView", f"""hShaderResourceView = @{name}_texels,
         pCreateShaderResourceView = {{hDrvResource = @{name}, Format = {code},
         ResourceDimension = texture2d, Tex2D = {{MipLevels = 1, ArraySize = 1}}}}""")
    call("PsSetShaderResources", f"NumViews = 1, phShaderResourceViews = [@{name}_texels]")


def large_target(size):
    call = planted.start10("d3d11")
    call.resource("large", "render_target", [size], "Format = r8g8b8a8_unorm,")
    call("CreateRenderTargetView", """hRenderTargetView = @large_view, pCreateRenderTargetView = {
         hDrvResource = @large, Format = r8g8b8a8_unorm, ResourceDimension = texture2d,
         Tex2D = {ArraySize = 1}}""")
    call.bind_target("large", "null")
    return call


def viewport(call, x, y, side):
    call("SetViewports", f"""NumViewports = 1, pViewports = [{{TopLeftX = {x}, TopLeftY = {y},
         Width = {side}, Height = {side}, MaxDepth = 1}}]""")


class InBrowser(Case):
    @classmethod
    def setUpClass(cls):
        cls.browser = Chromium()
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self):
        self.assertEqual(self.browser.complaints(), [])

    def open(self, trace, *options, fragment=""):
        self.weft("inspect", "--html", "page", *options, "--", trace)
        self.browser.send("/url", url="about:blank")
        self.browser.open(self.folder / "page/index.html", fragment)
        self.browser.run(SETTLE)

    def press(self, keys):
        self.browser.press(keys)
        self.browser.run(SETTLE)

    def texts(self, selector):
        return self.browser.run("return Array.from(document.querySelectorAll(arguments[0]), "
                                "(element) => element.textContent)", selector)

    def text(self, selector):
        return "\n".join(self.texts(selector))

    def choose(self, x, y):
        self.press(f"p {' '.join(str(x))} Tab {' '.join(str(y))} Escape")

    def codes(self, row="last-child"):
        return [int(code, 0) for code in self.texts(f"#values tr:{row} small") if code]

    def values(self):
        return self.texts("#values tr:last-child td span")

    def shown(self, width=8, height=8):
        return list(map(tuple, self.browser.run(SHOWN, width, height)))

    def selected(self):
        return self.text("[aria-selected=true] .name")

    def check_planted(self, family, draw):
        self.open(self.write(planted.scene(family)))
        self.assertEqual(self.selected(), "Present")
        self.assertEqual(self.texts(".row.draw .name"), [draw] * 2)

        # Half of a white texel over red.
        self.press("k")
        self.choose(7, 7)
        self.assertEqual(self.codes("nth-child(2)"), [255, 0, 0, 255])
        self.assertIn(self.codes(), ([255, half, half, 255] for half in (127, 128)))
        self.assertIn("64 pixels changed", self.text("#caption"))
        self.assertIn("invsrcalpha", self.text("#details .fresh").lower().replace("_", ""))
        self.assertIn("1, 1, 1, 0.5", self.texts("#details .fresh"))
        self.assertIn("--pixel 7,7", self.text("#command"))
        self.follow(self.text("#command"))

        self.press("v")
        self.assertEqual(self.shown(), [(255, 0, 0, 255)] * 64)
        self.press("g")
        self.assertEqual(self.shown(), [(0, 0, 0, 255)] * 64)
        self.press("v d")
        self.assertAlmostEqual(float(self.values()[0]), 0.25, places=6)
        self.press("k")
        self.assertAlmostEqual(float(self.values()[0]), 0.75, places=6)

        self.press("j c ] ]")
        self.assertEqual(self.shown(2, 2), [(grey,) * 3 + (255,) for grey in (0, 64, 128, 255)])
        self.press(".")
        self.assertEqual(self.codes(), [0, 255, 0, 255])
        self.assertRegex(self.text("#command"), r"--target @\d+:1 --pixel 0,0$")
        self.follow(self.text("#command"))
        self.press("t")
        self.assertRegex(self.text("#details pre"), r"(?s)^vs_.*\nps_.*\b(sample|texld) r0")

    def test_direct3d_9(self):
        self.check_planted("d3d9", "DrawPrimitive")

    def test_direct3d_11(self):
        self.check_planted("d3d11", "Draw")

    def test_format_1(self):
        for name in "api9", "api10", "api11", "d3d11":
            with self.subTest(name):
                expected = self.picture(SAMPLES / f"{name}.png")
                self.open(SAMPLES / f"{name}.trace")
                self.press("x")
                self.assertEqual(self.shown(*expected.size),
                                 [(*pixel[:3], 255) for pixel in expected.getdata()])

    def test_the_picture_reaches_the_screen_and_takes_the_mouse(self):
        self.open(self.write(TEXT))
        x, y = self.browser.run("const box = document.getElementById('stage')"
                                ".getBoundingClientRect();"
                                "return [box.x + box.width / 2, box.y + box.height / 2]")
        zoom = int(self.text("#zoom")[:-1]) // 100
        screen = Image.open(io.BytesIO(self.browser.screenshot())).convert("RGBA")
        self.assertEqual([screen.getpixel((x + (i % 8 - 3.5) * zoom, y + (i // 8 - 3.5) * zoom))
                          for i in range(64)], QUADRANT_PICTURE)

        self.browser.click("#stage", int(1.5 * zoom), int(-2.5 * zoom))
        self.press("Left Up")
        self.assertIn("--pixel 4,0", self.text("#command"))
        self.assertEqual(self.codes(), [0, 255, 0, 255])
        self.press("1 + +")
        self.assertEqual(self.text("#zoom"), "400%")
        self.press("- 0")
        self.assertEqual(self.text("#zoom"), f"{zoom}00%")

    def test_exact_values(self):
        formats = {
            "r32g32b32a32_float": (struct.pack("<4f", 0.1, -0.0, float("inf"), float("nan")),
                                   ["0.1", "-0", "Infinity", "NaN"]),
            "r16g16_float": (struct.pack("<2e", -65504, 2 ** -24), ["-65504", "5.9604645e-8"]),
            "r11g11b10_float": (struct.pack("<I", 0x3E0 | 0x400 << 11 | 0x1C0 << 22),
                                ["1.5", "2", "0.5"]),
            "r9g9b9e5_sharedexp": (struct.pack("<I", 1 | 256 << 9 | 25 << 27), ["2", "512", "0"]),
            "r32g32_uint": (struct.pack("<2I", 0xFFFFFFFF, 7), ["4294967295", "7"]),
            "r16_sint": (struct.pack("<h", -300), ["-300"]),
            "r8g8_snorm": (b"\x80\x7f", ["-1", "1"]),
            "b5g6r5_unorm": (struct.pack("<H", 31 << 11 | 21 << 5), ["1", "0.333333", "0"]),
            "a8_unorm": (b"\x33", ["0.2"]),
            "bc1_unorm": (struct.pack("<2HI", 0xF81F, 0, 0), ["1", "0", "1", "1"]),
        }
        call = planted.start10("d3d11")
        call("PsSetShader", "hShader = @textured")
        for code, (data, _) in formats.items():
            texture(call, code, code, (4, 4) if code == "bc1_unorm" else (1, 1), data)
            call("Draw", DRAW)
        self.open(self.write(call.text()), fragment="#0")
        self.press("[")
        for code, (_, expected) in formats.items():
            self.assertIn(code.upper(), self.text("#caption"))
            self.assertEqual(self.values(), expected)
            self.press("j")

    def test_a_call_that_writes_other_levels(self):
        call = planted.start10("d3d11")
        call.resource("mips", "render_target | shader_resource", [(2, 2), (1, 1)],
                      f"""Format = r8g8b8a8_unorm, MiscFlags = 1, pInitialDataUP = [
                      {{pSysMem = <{"102030ff" * 4}>}}, {{pSysMem = <01020304>}}],""")
        call.sample("mips", 0, 2)
        call("GenMips", "hShaderResourceView = @mips_texels")
        self.open(self.write(call.text()))
        self.press(".")
        self.assertEqual(self.codes("nth-child(2)"), [1, 2, 3, 4])
        self.assertEqual(self.codes(), [16, 32, 48, 255])

    def test_names_stay_text_and_the_tree_takes_keys(self):
        call = planted.start10("d3d11")
        say(call, "SetName", HOSTILE, "hObject = @target,")
        say(call, "SetName", HOSTILE, "hObject = @textured,")
        say(call, "BeginEvent", HOSTILE)
        say(call, "SetMarker", "here")
        planted.frame10(call)
        call("weft.EndEvent")
        call.present()
        self.open(self.write(call.text(), "<b>.trace"))

        self.press("Home")
        self.assertEqual(self.selected(), HOSTILE)
        self.assertIn(HOSTILE, self.text("#images"))
        self.assertIn(HOSTILE, self.texts("#details dd"))
        self.assertEqual(self.text("h1"), "<b>.trace, frame 0")
        self.assertEqual(self.texts("img, h1 *"), [])

        self.press("Left")
        self.assertEqual(self.texts(".row .name"), [HOSTILE, "Present"])
        self.press("Right Right")
        self.assertEqual(self.selected(), "here")
        self.press("Left")
        self.assertEqual(self.selected(), HOSTILE)
        self.press("/ d e p t h s t e n Enter")
        self.assertEqual(self.texts(".row .name"), [HOSTILE, "ClearDepthStencilView"])
        self.assertEqual(self.values(), ["1"])
        self.press("?")
        self.assertIn("next call", self.text("dialog[open]"))

    def test_a_shell_takes_the_command_for_any_path(self):
        for name in "it's $(touch hit) `x`.trace", "-a\n\udcff%s\\.trace":
            self.open(self.write(TEXT, name))
            self.run_program("sh", "-c", self.text("#command"), PATH=f"{BUILD}:{os.defpath}")
            self.assertFalse((self.folder / "hit").exists())

    def test_5000_draws(self):
        call = large_target((400, 200))
        call("PsSetShader", "hShader = @plain")
        for i in range(5000):
            viewport(call, i % 100 * 4, i // 100 * 4, 4)
            call.tint((i % 250 / 255, i // 250 / 255, 0, 1))
            call("Draw", DRAW)
        self.open(self.write(call.text()))
        self.assertLess((self.folder / "page/index.html").stat().st_size, 1 << 20)
        self.assertIn("5,000 draws", self.text("#summary"))
        self.assertEqual(self.text("#notices"), "")
        self.assertLess(len(self.texts(".row")), 100)

        # Draw 1234, and back to the first.
        self.choose(34 * 4 + 1, 12 * 4 + 2)
        self.assertEqual(self.codes(), [234, 4, 0, 255])
        self.press("w")
        self.assertIn("16 pixels changed, from 136,48 to 139,51", self.text("#caption"))
        self.assertEqual((self.codes("nth-child(2)"), self.codes()), ([0] * 4, [234, 4, 0, 255]))
        self.press("k")
        self.assertEqual(self.codes(), [0] * 4)
        self.press("e Home Down")
        self.assertIn("from 0,0 to 3,3", self.text("#caption"))

    def test_noise_stays_within_the_limit(self):
        call = large_target((64, 64))
        viewport(call, 0, 0, 64)
        call("PsSetShader", "hShader = @textured")
        call.tint((1, 1, 1, 1))
        noise = random.Random(1)
        for i in range(60):
            last = noise.randbytes(64 * 64 * 4)
            texture(call, f"noise{i}", "r8g8b8a8_unorm", (64, 64), last)
            call("Draw", DRAW)
        self.open(self.write(call.text()), "--html-limit", 1)
        self.assertLessEqual((self.folder / "page/index.html").stat().st_size, 1 << 20)
        self.assertRegex(self.text("#notices"), r"1 MiB.* targets of \d+ calls.* textures of \d+")

        self.choose(63, 63)
        self.assertEqual(self.codes(), list(last[-4:]))
        self.press("]")
        self.assertEqual(self.codes(), [])
        self.run_program("sh", "-c", self.text("#absence code"), PATH=f"{BUILD}:{os.defpath}")
        self.assertEqual(self.picture("picture.png").tobytes(), last)

    def test_a_long_frame_goes_on_in_another_page(self):
        call = planted.start10("d3d11")
        call("PsSetShader", "hShader = @plain")
        for _ in range(300):
            call("Draw", DRAW)
        self.open(self.write(call.text()), "--html-limit", 1)
        self.assertIn("256 draws", self.text("#summary"))
        self.open("a.trace", *self.text("#notices code").split()[3:5])
        self.assertIn("44 draws", self.text("#summary"))

    def test_the_report_of_a_folder_links_each_failure(self):
        (self.folder / "suite").mkdir()
        for name, text in ("bad", TEXT.replace("00ff00ff", "00fc00ff")), ("good", TEXT):
            self.write(text, f"suite/{name}.trace")
            shutil.copy(SAMPLES / "text.png", self.folder / f"suite/{name}.png")
        self.weft("replay", "suite", "--html", "report", status=1)
        self.browser.open(self.folder / "report/index.html")
        self.assertEqual(self.texts("p a"), ["Browse its frame"])
        self.press("Tab Tab Enter")
        self.choose(4, 0)
        self.assertEqual(self.codes(), [0, 252, 0, 255])

        self.weft("replay", "suite", "--html", "report", "--tolerance", 3)
        self.assertEqual(list(self.folder.glob("report/*/*")), [])

    def test_a_trace_that_fails_is_shown_up_to_there(self):
        (self.folder / "suite").mkdir()
        # The reader stops at the first, and the replay at the second.
        for wrong in "Nothing(", "PsSetShader(hShader = @gone, ":
            call = planted.start10("d3d11")
            planted.frame10(call)
            call("CreatePixelShader", "hShader = @gone, pShaderCode = `ps_4_0\nret`")
            call("DestroyShader", "hShader = @gone")
            call.lines.append(f"d3d11.{wrong}hDevice = @device)")
            planted.frame10(call)
            self.write(call.text(), "suite/a.trace")
            cause = self.weft("replay", "suite/a.trace", status=2).stderr.split(": ")[-1].strip()
            self.weft("replay", "suite", "--html", "report", status=2)
            self.browser.open(self.folder / "report/1-frame/index.html")
            self.assertIn("2 draws", self.text("#summary"))
            self.assertIn(cause, self.text("#notices"))
            self.assertIn("1-frame/index.html", (self.folder / "report/index.html").read_text())


class Files(Case):
    def files(self):
        return {str(path.relative_to(self.folder)): path.is_file() and path.read_bytes()
                for path in self.folder.rglob("*")}

    def refuse(self, message, *words, program=(BUILD / "weft",), **variables):
        before = self.files()
        result = self.run_program(*program, "inspect", *words, status=2, **variables)
        self.assertRegex(result.stderr, rf"\A.*{message}.*\n\Z")
        self.assertTrue(self.files() == before)

    def test_other_files_are_left_alone(self):
        self.write(TEXT)
        for _ in range(2):
            self.assertEqual(self.ask("inspect", "a.trace", "--html", ".")["saved"], "./index.html")
        self.assertEqual(sorted(self.files()), ["a.trace", "index.html"])
        self.write("<!DOCTYPE html>mine", "index.html")
        self.refuse("not a page of weft inspect", "a.trace", "--html", ".")

    def test_a_failure_leaves_nothing(self):
        self.write(TEXT)
        self.write(TEXT.replace("dcl_output", "dcl_nothing"), "b.trace")
        self.refuse("b.trace: line", "b.trace", "--html", "page")
        self.refuse("the frames are 0 to 0", "a.trace", "--html", "page", "--frame", 1)
        self.refuse("Not a directory", "a.trace", "--html", "b.trace")
        self.refuse("--html-limit", "a.trace", "--html", "page", "--html-limit", 0)
        self.refuse("not both", "a.trace", "--html", "page", "-o", "a.png")
        for _ in "new", "existing":
            self.refuse("too large", "a.trace", "--html", "page", GCOV_PREFIX="/dev/null",
                        program=("prlimit", "--fsize=20000", BUILD / "weft"))
            self.weft("inspect", "a.trace", "--html", "page")

    def test_endless_names_stay_within_the_limit(self):
        call = planted.start10("d3d11")
        noise = random.Random(2)
        for _ in range(40):
            for _ in range(30):
                say(call, "BeginEvent", noise.randbytes(150).hex())
                call("weft.EndEvent")
            say(call, "SetName", noise.randbytes(20000).hex(), "hObject = @target,")
            planted.frame10(call)
        answer = self.ask("inspect", self.write(call.text()), "--html", "page", "--html-limit", 1)
        self.assertIn("ends_after_call", answer)
        self.assertLessEqual((self.folder / "page/index.html").stat().st_size, 1 << 20)
