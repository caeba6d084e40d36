"""Stands in for the page: sends a widget what js/protocol/link.ts would, and reads its frames."""

import base64
import json

from tables import winning_line

import quadrangle_widget as qw


class Page:
    def __init__(self, start="quadrangle", *, client="page", **options):
        is_widget = isinstance(start, qw.SolitaireWidget)
        self.w = start if is_widget else qw.SolitaireWidget(start, **options)
        self.client, self.seq = client, 0

    @property
    def frame(self):
        return json.loads(self.w._frame)

    @property
    def said(self):
        return "{headline} {text}".format(**self.frame["bar"]).strip()

    def request(self, kind, **fields):
        self.seq += 1
        return {"kind": kind, "client": self.client, "seq": self.seq, **fields}

    def post(self, *requests):
        self.w.set_state({"_outbox": list(requests)})

    def ask(self, kind, **fields):
        self.post(self.request(kind, **fields))

    def cards(self, pile):
        return next(p["cards"] for p in self.frame["piles"] if p["name"] == str(pile))

    def drop(self, source, target, index=-1):
        """The request for a drag, as the frame now stands."""
        card = self.cards(source)[index][0]
        under = self.cards(target)
        seen = {"fill": self.frame["plays"].get(str(card), {}).get("fill"), "from": str(source)}
        return self.request(
            "move", card=card, to=str(target), onto=under[-1][0] if under else None, **seen
        )

    def catch_up(self):
        """A player acts after a cell ends, which sends any frame that fast moves held back."""
        self.w._connection.catch_up()

    def play(self, *moves):
        self.catch_up()
        for move in map(qw.Move, moves):
            if move == "draw":
                self.ask("draw")
            else:
                target = "f1" if move.target == "f" else move.target
                self.post(self.drop(move.source, target, -move.size))

    def controls(self):
        frame = self.frame
        holders = [frame["bar"], frame["bar"].get("plan", {}), frame["brief"] or {}]
        holders += (frame["panel"] or {}).get("blocks", ())
        footer = (frame["panel"] or {}).get("footer", [])
        menus = [item for menu in frame["menus"].values() for item in menu]
        games = [game["control"] for holder in holders for game in holder.get("games", ())]
        listed = [control for holder in holders for control in holder.get("controls", ())]
        return listed + games + footer + menus

    def press(self, label):
        self.catch_up()
        control = next(c for c in self.controls() if label in (c["label"], c.get("name")))
        assert not control.get("disabled")
        self.ask(**control["request"])

    def choose_game(self, title):
        self.press("Another game…")
        self.press(title)

    def set_rules(self, **options):
        """Each rule by its name, with the words of the option to choose."""
        for rule, words in options.items():
            blocks = self.frame["panel"]["blocks"]
            choices = (choice for block in blocks for choice in block.get("choices", ()))
            choice = next(it for it in choices if it["request"]["rule"] == rule)
            (value,) = (value for value, shown in choice["options"] if shown == words)
            self.ask(**{**choice["request"], "value": value})

    def resume(self, name):
        self.press("Saved games…")
        self.press(name)

    def rewind(self):
        """To the last winnable position, by way of the review."""
        # Under house rules the review has only the solver's part.
        asking = ["Could it be won?"] * (self.w.game.rules.name in qw.Rules.names())
        for label in ("Review this game", *asking, "Go back to that point"):
            self.press(label)
            self.wait()

    def switch(self, setting):
        self.ask("panel", name="settings")
        self.press(setting)

    def key(self, name):
        self.ask(**self.frame["bar"]["keys"][name])

    def buttons(self):
        return [control["label"] for control in self.frame["bar"]["controls"]]

    def rows(self):
        """The move list or the saved games: each row's label, note and looks."""
        blocks = self.frame["panel"]["blocks"]
        listed = next(b["controls"] for b in blocks if b.get("layout") in ("moves", "pairs"))
        return [(row["label"], row.get("note", ""), *row.get("looks", ())) for row in listed]

    def win(self):
        self.play(*winning_line(self.w.position))
        assert self.w.position.status == "won"

    def open(self, data):
        self.ask("open", size=len(data), data=base64.b64encode(data).decode())

    def download(self):
        self.press("Download the game")
        return self.frame["export"]["text"].encode()

    def tick(self):
        self.seq += 1
        self.w._handle_custom_msg({"client": f"{self.client}t", "seq": self.seq}, [])

    def wait(self):
        """Tick until Python has nothing more to do."""
        for _ in range(20_000):
            self.tick()
            if self.frame["tick"] is None:
                return
        raise AssertionError("the board never came to rest")
