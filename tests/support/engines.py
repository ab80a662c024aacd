"""Firefox and WebKit, through Selenium: Playwright drives only builds of its own, which need the internet."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.processes import PATIENCE, ROOT, find_program, free_port

NOWHERE = "data:,"
FIREFOX_PREFERENCES = {
    "network.dns.localDomains": "pub.test",
    # Every other name goes to a proxy that is not there, so none of the browser's own traffic leaves.
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.no_proxies_on": "pub.test",
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": NOWHERE,
    "app.update.enabled": False,
    "intl.accept_languages": "en-GB",
}


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = os.environ.get("FIREFOX") or find_program("firefox-esr", "firefox")
    options.add_argument("-headless")
    closed = free_port()
    ports = {"network.proxy.http_port": closed, "network.proxy.ssl_port": closed}
    for name, value in (FIREFOX_PREFERENCES | ports).items():
        options.set_preference(name, value)
    geckodriver = find_program("geckodriver", also_in=[ROOT / ".venv/geckodriver/bin"])
    with webdriver.Firefox(options, webdriver.FirefoxService(geckodriver, port=free_port())) as driver:
        yield Visitor(driver, "pub.test")


@contextmanager
def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = find_program("MiniBrowser", also_in=Path("/usr/lib").glob("*/webkit2gtk-4.*"))
    options.add_argument("--automation")
    with _display() as display:
        env = os.environ | {
            "DISPLAY": display,
            "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",
            "LANG": "en_GB.UTF-8",
        }
        service = webdriver.WebKitGTKService(find_program("WebKitWebDriver"), port=free_port(), env=env)
        with webdriver.WebKitGTK(options, service) as driver:
            yield Visitor(driver, "127.0.0.1")


@contextmanager
def _display():
    command = [find_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


class Visitor:
    def __init__(self, driver, host):
        self.driver, self.host = driver, host
        driver.set_window_size(500, 900)

    def visit(self, server, path):
        self.driver.get(f"http://{self.host}:{server.port}{path}")

    def until(self, condition, what):
        """A page that is being drawn again can drop an element between finding it and using it."""
        wait = WebDriverWait(self.driver, PATIENCE, 0.1, ignored_exceptions=[WebDriverException])
        return wait.until(lambda _: condition(), what)

    def find(self, selector):
        def shown():
            found = self.driver.find_elements(By.CSS_SELECTOR, selector)
            return next((element for element in found if element.is_displayed()), None)

        return self.until(shown, selector)

    def tap(self, selector):
        self.until(lambda: self.find(selector).click() or True, f"a tap on {selector}")

    def tap_on(self, words):
        button = f"//button[normalize-space()='{words}']"
        self.until(lambda: self.driver.find_element(By.XPATH, button).click() or True, words)

    def reads(self, words):
        self.until(lambda: words in self.driver.execute_script("return document.body.innerText"), words)
