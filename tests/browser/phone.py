from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from playwright.sync_api import expect

HOST = "hall.test"

expect.set_options(timeout=30_000)

# What has passed is most of axe's answer, and takes long to carry out of the browser.
VIOLATIONS = """async () => ({ violations: (await axe.run({ resultTypes: ["violations"] })).violations })"""
SMALL_TARGETS = """() =>
  [...document.querySelectorAll("a, button, select, summary, textarea, input, label:has(input)")]
    .filter((each) => each.checkVisibility() && !each.matches("label input"))
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.outerHTML)"""


class Phone:
    def __init__(self, chromium, url, session, **options):
        self.origin = url.replace("127.0.0.1", HOST)
        defaults = {"viewport": {"width": 360, "height": 700}, "locale": "en", "base_url": self.origin}
        self.context = chromium.new_context(**defaults | options)
        if session:
            self.context.add_cookies([{"name": "sessionid", "value": session, "url": self.origin}])
        self.asked, self.errors = [], []
        self.new_tab()

    def new_tab(self):
        self.page = self.context.new_page()
        self.page.on("request", lambda request: self.asked.append(request.url))
        self.loading = loading = set()
        self.page.on("request", lambda request: "wait=" in request.url or loading.add(request))
        self.page.on("requestfinished", lambda request: loading.discard(request))
        self.page.on("requestfailed", lambda request: loading.discard(request))
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("console", self._note_violation)
        self.page.on("dialog", lambda dialog: dialog.accept())
        return self

    def close_tab(self):
        self.page.close()
        return self.new_tab()

    def _note_violation(self, line):
        if "Content Security Policy" in line.text:
            self.errors.append(line.text)

    def switch_off(self):
        self.context.close()
        assert [url for url in self.asked if not url.startswith((self.origin, "data:"))] == []
        assert self.errors == []

    def open(self, path):
        self.page.goto(path)
        return self

    def settle(self):
        """Waits until nothing has loaded for half a second, but for the request that waits for a change."""
        for _try in range(60):
            asked, was_loading = len(self.asked), bool(self.loading)
            self.page.wait_for_timeout(500)
            if not was_loading and all("wait=" in url for url in self.asked[asked:]):
                return
        raise AssertionError(f"Still loading: {[each.url for each in self.loading]}")

    def choice(self, name):
        return self.page.get_by_role("radio", name=name, exact=True).or_(
            self.page.get_by_role("checkbox", name=name, exact=True)
        )

    def tap(self, *names):
        for name in names:
            self.choice(name).click()

    def button(self, name):
        return self.page.get_by_role("button", name=name).or_(self.page.get_by_role("link", name=name)).first

    def press(self, name):
        self.button(name).click()

    def type(self, label, text):
        self.page.get_by_role("textbox", name=label, exact=True).fill(text)

    def sees(self, text):
        expect(self.page.locator("main")).to_contain_text(text, use_inner_text=True)

    def inspect(self):
        """No accessibility violation, no sideways scrolling, and nothing too small for a thumb."""
        self.page.wait_for_load_state()
        if self.page.evaluate("typeof axe") == "undefined":
            self.page.evaluate(AXE_SCRIPT)
        report = AxeResults(self.page.evaluate(VIOLATIONS))
        assert report.violations_count == 0, report.generate_report()
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert self.page.evaluate(SMALL_TARGETS) == []
