"""What people do with their hands, for the browser tests to share."""

from playwright.sync_api import expect

expect.set_options(timeout=20_000)


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def confirm(page):
    page.click("#confirmation [data-answer=yes]")


def choose(page, name, menu="#round-menu"):
    page.click(f"{menu} > summary")
    page.locator(menu).get_by_text(name).click()


def scan(phone, link):
    phone.goto(link)
    phone.click("main .btn-primary")
    phone.wait_for_url("**/referee/")
    return phone


def open_table(phone, number):
    phone.click(f".table-list a[href$='/tables/{number}/']")


def tap_stacks(phone, tops):
    for colour, top in zip("KRBYGM", tops, strict=False):
        phone.click(f"#table-view [name={colour}][value='{top}']")


def save_sheet(phone):
    phone.click("#table-view .sheet > button")
    phone.click("#read-back [value=yes]")


def send_sheet(phone, table, tops):
    open_table(phone, table)
    tap_stacks(phone, tops)
    save_sheet(phone)


def type_scores(desk, scores):
    """One pass of the keyboard over the sheets that are missing."""
    fields = desk.locator("#paper-pass .score")
    expect(fields).to_have_count(len(scores))
    fields.first.focus()
    for score in scores:
        desk.keyboard.type(str(score))
        desk.keyboard.press("Enter")
    expect(fields).to_have_count(0)


def expect_step(desk, title):
    expect(desk.locator("#next-step h2")).to_have_text(title)


def take_step(desk, title):
    expect_step(desk, title)
    desk.click("#next-step .btn-primary")


def board_row(page, team):
    return page.locator(".standings tbody tr", has_text=team)


def create_account(page, link, name="Odile"):
    page.goto(link)
    for field in ("name", "username"):
        page.fill(f"#id_{field}", name)
    for field in ("password", "again"):
        page.fill(f"#id_{field}", "feu-de-bengale")
    page.keyboard.press("Enter")


def report_cheating(phone, table, team):
    open_table(phone, table)
    phone.click(".penalties > summary")
    phone.click(".penalties details > summary")
    phone.select_option(".other [name=offence]", "cheating")
    phone.select_option(".other [name=team]", label=team)
    phone.click(".other .btn")
