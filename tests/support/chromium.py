# SPDX-License-Identifier: MIT
"""A headless Chromium, driven by the W3C WebDriver protocol. It reaches no network."""

import base64
import http.client
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest

KEYS = {"Tab": "\ue004", "Enter": "\ue007", "Escape": "\ue00c", "End": "\ue010",
        "Home": "\ue011", "Left": "\ue012", "Up": "\ue013", "Right": "\ue014", "Down": "\ue015"}

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage",
         "--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server", "--remote-debugging-pipe",
         "--window-size=1440,1000"]


class Chromium:
    def __init__(self):
        browser, driver = shutil.which("chromium"), shutil.which("chromedriver")
        if not browser or not driver:
            raise unittest.SkipTest("chromium or chromedriver is not on PATH")

        self.home = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.driver = subprocess.Popen(
            [driver, "--port=0"], stdout=subprocess.PIPE, text=True,
            env=os.environ | {"HOME": self.home.name, "TMPDIR": self.home.name})
        self.session = "/session"
        try:
            ports = (re.search(r"successfully on port (\d+)", line) for line in self.driver.stdout)
            self.port = int(next(filter(None, ports))[1])
            flags = FLAGS + ["--no-sandbox"] * (os.geteuid() == 0)
            self.session += "/" + self.send("", capabilities={"alwaysMatch": {
                "goog:chromeOptions": {"binary": browser, "args": flags},
                "goog:loggingPrefs": {"browser": "ALL"},
                "timeouts": {"script": 200000}}})["sessionId"]
        except BaseException:
            self.stop_driver()
            raise

    def stop_driver(self):
        self.driver.terminate()
        self.driver.wait()
        self.driver.stdout.close()
        self.home.cleanup()

    def close(self):
        try:
            self.send("", "DELETE")
        finally:
            self.stop_driver()

    def send(self, path, method="POST", **body):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=300)
        connection.request(method, self.session + path, json.dumps(body) if body else None)
        response = connection.getresponse()
        value = json.load(response)["value"]
        connection.close()
        if response.status != 200:
            raise AssertionError(value["message"])
        return value

    def open(self, path, fragment=""):
        self.send("/url", url=path.resolve().as_uri() + fragment)

    def run(self, script, *arguments):
        """The script is a function's body. A promise is waited for."""
        return self.send("/execute/sync", script=script, args=arguments)

    def press(self, keys):
        """They are parted by spaces."""
        actions = [{"type": kind, "value": KEYS.get(key, key)}
                   for key in keys.split() for kind in ("keyDown", "keyUp")]
        self.send("/actions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    def click(self, selector, x=0, y=0):
        """From the element's middle."""
        element = self.send("/element", using="css selector", value=selector)
        self.send("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": [
            {"type": "pointerMove", "origin": element, "x": x, "y": y},
            {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]}])

    def screenshot(self):
        return base64.b64decode(self.send("/screenshot", "GET"))

    def complaints(self):
        """Errors of scripts, and refused loads, since it was last asked."""
        return [entry["message"] for entry in self.send("/se/log", type="browser")
                if entry["level"] == "SEVERE"]
