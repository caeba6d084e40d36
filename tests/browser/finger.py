"""Taps and swipes, as a touch screen sends them."""


class Finger:
    def __init__(self, page):
        self.tap = page.touchscreen.tap
        self._devtools = page.context.new_cdp_session(page)

    def swipe(self, start, end, steps=8):
        for step in range(steps + 1):
            x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
            self._touch("touchMove" if step else "touchStart", {"x": x, "y": y})
        self._touch("touchEnd")

    def _touch(self, kind, *points):
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
