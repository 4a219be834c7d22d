"""Using the Workshop as people do."""

from playwright.sync_api import expect

from tests.browser.player import Player

DROP = """(target, [name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    for (const type of ["dragover", "drop"])
        target.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
}"""


class WorkshopUser(Player):
    def enter(self, part="Editor"):
        return self.press("Menu", "Workshop…")._arrive(part)

    def reload_into(self, part="Editor"):
        return self.reload()._arrive(part)

    def _arrive(self, part):
        expect(self.page.get_by_role("heading", name="Workshop")).to_be_attached()
        return self.settle().choose(part)

    def choose(self, *names):
        for name in names:
            self.page.get_by_role("radio", name=name, exact=True).check()
            self.settle()
        return self

    def cell(self, cell):
        """The editor's cell, or the game's once the Workshop has been left."""
        return self.page.locator(f'[role=gridcell][data-row="{cell[0]}"][data-col="{cell[1]}"]:visible')

    def field(self, name):
        return self.page.get_by_role("textbox", name=name)

    def paste(self, text, into=None):
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        if into:
            self.field(into).select_text()
        self.page.keyboard.press("Control+V")
        return self.settle()

    def drop(self, content, on="h1"):
        self.page.locator(f".workshop {on}").evaluate(DROP, ["dropped.txt", list(content)])
        return self.settle()

    def download(self):
        with self.page.expect_download() as pending:
            self.press("Download")
        return pending.value.path().read_bytes()

    @property
    def draft(self):
        return self.page.locator(".workshop [role=row]").evaluate_all(
            '(rows) => rows.map((row) => [...row.children].map((cell) => cell.dataset.color ?? ".").join(""))'
        )

    def reads(self, text):
        expect(self.page.locator(".workshop-part")).to_contain_text(text)
        return self
