"""Finds the text that a page hides, cuts or lets spill, at the size that its window has."""

_FAULTS = r"""() => {
    const SLACK = 2, screen = document.documentElement.clientWidth, faults = new Set();
    if (document.documentElement.scrollWidth > screen) faults.add("the page scrolls sideways");

    // Screen readers' text is squeezed into one pixel, and a trap for robots is far off screen.
    const isMeantToBeSeen = element => {
        for (let each = element; each; each = each.parentElement) {
            const box = each.getBoundingClientRect(), style = getComputedStyle(each);
            const isAway = box.width <= 1 || box.right < 0 || box.bottom < 0;
            if (style.position == "absolute" && isAway) return false;
        }
        if (element.closest("svg, select, textarea")) return false;
        return element.checkVisibility({visibilityProperty: true});
    };
    const faultOf = (element, text) => {
        if (text.left < -SLACK || text.right > screen + SLACK) return "off screen";
        for (let each = element; each != document.documentElement; each = each.parentElement) {
            const box = each.getBoundingClientRect(), style = getComputedStyle(each);
            if (["inline", "contents"].includes(style.display)) continue;
            if (style.textOverflow == "ellipsis") return "";
            if (text.left < box.left - SLACK || text.right > box.right + SLACK) return "wider than its box";
            const spills = text.top < box.top - SLACK || text.bottom > box.bottom + SLACK;
            if (style.overflowY == "hidden" && spills) return "clipped";
            if (style.position == "fixed") break;
        }
        return "";
    };

    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = new Range();
    while (texts.nextNode()) {
        const node = texts.currentNode, element = node.parentElement;
        if (!node.data.trim() || !isMeantToBeSeen(element)) continue;
        const say = (fault, text) => faults.add(`${fault}: ${text.trim().replace(/\s+/g, " ").slice(0, 40)}`);
        range.setStart(node, node.data.search(/\S/));
        range.setEnd(node, node.data.trimEnd().length);
        const fault = faultOf(element, range.getBoundingClientRect());
        if (fault) say(fault, node.data);
        // An address or a very long word may break anywhere. A score, a clock or an ordinary word may not.
        if (/[/@]/.test(node.data) || element.closest("code, pre")) continue;
        for (const word of node.data.matchAll(/\d[\d:,]*\d|\p{L}+/gu)) {
            range.setStart(node, word.index);
            range.setEnd(node, word.index + word[0].length);
            const lines = new Set([...range.getClientRects()].map(box => Math.round(box.top)));
            if (lines.size > 1 && word[0].length < 20) say("broken in two", word[0]);
        }
    }
    return [...faults];
}"""


def layout_faults(page):
    """Text that can be reached only by scrolling a table sideways counts as off screen."""
    return page.evaluate(_FAULTS)


def every_page(world, client):
    """The name and the address of each route that answers this client with a whole page."""
    for pattern, url in list(world.routes()):
        response = client.get(url)
        if response.status_code == 200 and response.content.lstrip().lower().startswith(b"<!doctype"):
            yield pattern.name, url


def unfold(page):
    page.evaluate("document.querySelectorAll('details:not(.menu)').forEach(panel => panel.open = true)")
