// The offline queue: what was entered is kept on the phone until the site acknowledges its key. It is stored
// before it is sent, so closing the page loses nothing, even on iOS, which never warns first.
// Fires "outbox:change" and "outbox:acknowledged". Nothing here needs a secure context.
window.hanabiOutbox = (() => {
  /**
   * @typedef {object} Reply
   * @property {number} status
   * @property {string} [key] The entry's key, once it is stored.
   * @property {boolean} [counts]
   * @property {string} [message]
   * @property {number} [conflict] The id of the conflict that the entry became.
   * @property {string} [refusal]
   * @property {string} [token] A new CSRF token.
   */
  const RETRY_MS = 2500;
  const PATIENCE_MS = 8000;
  const { find, findAll } = hanabiPage;
  const box = find("#outbox");
  const prefix = `hanabi:${box.dataset.owner}:`;
  /** @type {Map<string, unknown>} What the browser would not store. */
  const unstored = new Map();
  let token = box.dataset.token ?? "";
  let sending = false;
  let isFailing = false;
  let shownAs = "";

  /** One item for each entry, so that two tabs cannot overwrite each other's.
   * @type {typeof hanabiOutbox.store} */
  const store = {
    get(name) {
      try {
        return unstored.get(name) ?? JSON.parse(localStorage.getItem(prefix + name) ?? "null");
      } catch {
        return null;
      }
    },
    set(name, value) {
      try {
        localStorage.setItem(prefix + name, JSON.stringify(value));
        unstored.delete(name);
      } catch {
        unstored.set(name, value);
        find("#no-storage").hidden = false;
      }
    },
    remove(name) {
      unstored.delete(name);
      try {
        localStorage.removeItem(prefix + name);
      } catch {
        // Then it was never stored.
      }
    },
  };

  function storedNames() {
    try {
      return Object.keys(localStorage).flatMap((name) =>
        name.startsWith(prefix) ? [name.slice(prefix.length)] : [],
      );
    } catch {
      return [];
    }
  }

  /** @type {() => OutboxEntry[]} */
  const entries = () =>
    [...new Set([...storedNames(), ...unstored.keys()])]
      .flatMap((name) => (name.startsWith("entry:") && store.get(name)) || [])
      .sort((a, b) => a.place - b.place);

  /** @param {string} game */
  const unsentAt = (game) =>
    entries().flatMap((entry) => (entry.fields.game === game && !entry.refusal ? [entry.fields] : []));

  /** @type {typeof hanabiOutbox.add} */
  function add(fields, summary, options = {}) {
    const bytes = crypto.getRandomValues(new Uint8Array(12));
    const key = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    const place = (entries().pop()?.place ?? 0) + 1;
    store.set(`entry:${key}`, { fields: { ...fields, key }, summary, place, time: Date.now(), ...options });
    if (!options.background) find("#receipts").replaceChildren();
    show();
    send();
    return key;
  }

  /** @param {string} key */
  function discard(key) {
    store.remove(`entry:${key}`);
    show();
  }

  /** @type {(options?: RequestInit) => Promise<Reply>} */
  async function ask(options) {
    const { status, text } = await hanabiFetch(box.dataset.url ?? "", { timeoutMs: PATIENCE_MS, ...options });
    try {
      return { ...JSON.parse(text), status };
    } catch {
      return { status }; // A proxy or a Wi-Fi portal answered in the site's place.
    }
  }

  /** @param {OutboxEntry} entry */
  async function deliver({ fields, time = Date.now() }) {
    // Its age tells the site when it was entered, whatever this phone's clock says.
    const body = () => new URLSearchParams({ ...fields, age: String(Date.now() - time) });
    const post = () => ask({ method: "POST", headers: { "X-CSRFToken": token }, body: body() });
    const reply = await post();
    if (reply.status !== 403) return reply;
    const renewal = await ask();
    if (!renewal.token) return renewal;
    token = renewal.token;
    return post();
  }

  async function send() {
    if (sending) return;
    sending = true;
    const tried = new Set();
    // A table's entries must arrive in order, so one that fails holds back those after it.
    const stuckGames = new Set();
    const next = () =>
      entries().find(
        ({ fields, refusal }) => !refusal && !tried.has(fields.key) && !stuckGames.has(fields.game),
      );
    try {
      for (let entry = next(); entry; entry = next()) {
        const { key, game } = entry.fields;
        tried.add(key);
        const reply = await deliver(entry);
        isFailing = reply.key !== key && !reply.refusal;
        if (isFailing && !entry.background) stuckGames.add(game);
        if (reply.key === key) acknowledge(entry, reply);
        else if (reply.refusal && store.get(`entry:${key}`))
          store.set(`entry:${key}`, { ...entry, refusal: reply.refusal });
        show();
      }
    } catch {
      // No network: the timer tries again.
      isFailing = true;
      show();
    }
    sending = false;
  }

  /** @type {(entry: OutboxEntry, reply: Reply) => void} */
  function acknowledge(entry, { counts = false, message, conflict }) {
    store.remove(`entry:${entry.fields.key}`);
    if (message) {
      find(`#receipts [data-conflict="${conflict}"]`)?.remove();
      const receipt = find("#receipts").appendChild(document.createElement("p"));
      if (conflict) receipt.dataset.conflict = String(conflict);
      word(receipt, message, counts);
    }
    document.dispatchEvent(new CustomEvent("outbox:acknowledged", { detail: { ...entry, counts } }));
    if (!entry.background) document.dispatchEvent(new Event("live:poll"));
  }

  /** @type {(receipt: HTMLElement, message: string, counts: boolean) => void} */
  function word(receipt, message, counts) {
    receipt.textContent = message;
    receipt.className = `alert alert-${counts ? "success" : "warning"}`;
  }

  // "It does not count yet" gives way to what was decided, which the live page brings.
  function updateReceipts() {
    for (const receipt of findAll("#receipts [data-conflict]")) {
      const settled = find(`#decisions > data[value="${receipt.dataset.conflict}"]`);
      if (settled) word(receipt, settled.textContent?.trim() ?? "", Boolean(settled.dataset.counts));
    }
  }

  function show() {
    const waiting = entries().filter((entry) => !entry.background || entry.refusal || isFailing);
    if (shownAs === JSON.stringify(waiting)) return;
    shownAs = JSON.stringify(waiting);
    find("#unsent").hidden = !waiting.length;
    const isMinor = waiting.every((entry) => entry.background && !entry.refusal);
    find("#unsent").classList.toggle("background-only", isMinor);
    find("#unsent ul").replaceChildren(...waiting.map(line));
    document.dispatchEvent(new Event("outbox:change"));
  }

  /** @param {OutboxEntry} entry */
  function line(entry) {
    const template = /** @type {HTMLTemplateElement} */ (find("#unsent template"));
    const item = find("li", document.importNode(template.content, true));
    const button = find("button", item);
    find("strong", item).textContent = entry.summary;
    find("span", item).textContent = entry.refusal ?? "";
    button.hidden = !entry.refusal && !entry.optional;
    button.onclick = () => {
      if (entry.optional || confirm(button.dataset.discard)) discard(entry.fields.key);
    };
    return item;
  }

  document.addEventListener("live:state", ({ detail }) => {
    if (detail !== "down") {
      find("#shut-out").hidden = detail !== "shutOut";
      find("#will-send").hidden = detail === "shutOut";
    }
    // That notice says what to do, which is not to sign in again.
    find("#live").hidden = detail === "shutOut";
  });
  document.addEventListener("live:update", updateReceipts);
  // A phone stops its timers while its screen is off.
  document.addEventListener("visibilitychange", send);
  for (const name of ["online", "pageshow"]) addEventListener(name, send);
  addEventListener("storage", show);
  // Where the browser can warn: with no network, the page would not come back.
  addEventListener("beforeunload", (event) => {
    if (entries().some((entry) => !entry.refusal && !entry.optional && !entry.background))
      event.preventDefault();
  });
  setInterval(send, RETRY_MS);
  show();
  return { add, entries, unsentAt, discard, store };
})();
