// What a referee has entered, kept on the phone until the server acknowledges its key.
// Nothing here needs a secure context: a venue's laptop serves plain HTTP.
window.hanabiOutbox = (() => {
  const RETRY_MS = 2500;
  const PATIENCE_MS = 8000;
  const box = document.getElementById("outbox");
  const prefix = `hanabi:${box.dataset.event}:`;
  // What the browser would not store.
  const unstored = new Map();
  let token = box.dataset.token;
  let sending = false;
  let shownAs = "";

  // One item for each entry, so that two tabs cannot overwrite each other's.
  const store = {
    set(name, value) {
      try {
        localStorage.setItem(prefix + name, JSON.stringify(value));
      } catch {
        unstored.set(name, value);
        document.getElementById("no-storage").hidden = false;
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
    all() {
      try {
        const ours = Object.entries(localStorage).filter(([name]) => name.startsWith(prefix));
        return new Map([
          ...ours.map(([name, text]) => [name.slice(prefix.length), JSON.parse(text)]),
          ...unstored,
        ]);
      } catch {
        return unstored;
      }
    },
  };

  const nameOf = (entry) => `entry:${entry.fields.key}`;
  const entries = () =>
    [...store.all()]
      .filter(([name]) => name.startsWith("entry:"))
      .map(([, entry]) => entry)
      .sort((a, b) => a.place - b.place);
  const newKey = () =>
    Array.from(crypto.getRandomValues(new Uint8Array(12)), (n) => n.toString(16).padStart(2, "0")).join("");

  function add(fields, summary) {
    const entry = {
      fields: { ...fields, key: newKey() },
      summary,
      place: (entries().at(-1)?.place ?? 0) + 1,
    };
    store.set(nameOf(entry), entry);
    document.getElementById("receipts").replaceChildren();
    show();
    send();
  }

  async function ask(options) {
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), PATIENCE_MS);
    try {
      const response = await fetch(box.dataset.url, { cache: "no-store", signal: abort.signal, ...options });
      // A proxy or a Wi-Fi portal may answer in the server's place.
      return { status: response.status, ...(await response.json().catch(() => ({}))) };
    } finally {
      clearTimeout(timer);
    }
  }

  async function deliver(entry) {
    const post = () =>
      ask({ method: "POST", headers: { "X-CSRFToken": token }, body: new URLSearchParams(entry.fields) });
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
    const stuckGames = new Set();
    const due = (entry) =>
      !entry.refusal && !tried.has(entry.fields.key) && !stuckGames.has(entry.fields.game);
    try {
      for (let entry; (entry = entries().find(due)); show()) {
        tried.add(entry.fields.key);
        const reply = await deliver(entry);
        if (reply.key === entry.fields.key) acknowledge(entry, reply);
        else if (reply.refusal) store.set(nameOf(entry), { ...entry, refusal: reply.refusal });
        else stuckGames.add(entry.fields.game); // A table's entries must arrive in order.
      }
    } catch {
      // No network: the timer tries again.
    }
    sending = false;
  }

  function acknowledge(entry, { counts, message }) {
    store.remove(nameOf(entry));
    const receipt = Object.assign(document.createElement("p"), { textContent: message });
    receipt.className = `alert alert-${counts ? "success" : "warning"}`;
    document.getElementById("receipts").append(receipt);
    document.dispatchEvent(new CustomEvent("outbox:acknowledged", { detail: { ...entry, counts } }));
    document.dispatchEvent(new Event("live:poll"));
  }

  function show() {
    const waiting = entries();
    if (shownAs === (shownAs = JSON.stringify(waiting))) return;
    const unsent = document.getElementById("unsent");
    unsent.hidden = !waiting.length;
    unsent
      .querySelector("ul")
      .replaceChildren(...waiting.map((entry) => line(entry, unsent.querySelector("template"))));
    document.dispatchEvent(new Event("outbox:change"));
  }

  function line(entry, template) {
    const item = template.content.firstElementChild.cloneNode(true);
    const discard = item.querySelector("button");
    item.querySelector("strong").textContent = entry.summary;
    item.querySelector("span").textContent = entry.refusal ?? "";
    discard.hidden = !entry.refusal;
    discard.onclick = () => {
      if (confirm(discard.dataset.discard)) store.remove(nameOf(entry));
      show();
    };
    return item;
  }

  document.addEventListener("live:state", ({ detail }) => {
    if (detail !== "down") document.getElementById("shut-out").hidden = detail !== "shutOut";
  });
  addEventListener("online", send);
  addEventListener("storage", show);
  // With no network the page would not come back.
  addEventListener(
    "beforeunload",
    (event) => entries().some((entry) => !entry.refusal) && event.preventDefault(),
  );
  setInterval(send, RETRY_MS);
  show();
  send();
  return { add, entries, store };
})();
