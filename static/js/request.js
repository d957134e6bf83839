// The one way in which our scripts call the site: fetch with a timeout, since on bad Wi-Fi a request can hang
// for minutes. parts/head.html loads it on every page, before the other scripts.

/** @type {HanabiFetch} */
window.hanabiFetch = async (address, { timeoutMs = 6000, ...options } = {}) => {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), timeoutMs);
  try {
    const sent = new Headers(options.headers);
    // Tells the server that the `?lang=` of this request is not someone's choice.
    sent.set("X-Requested-With", "fetch");
    const request = { signal: abort.signal, ...options, headers: sent };
    const response = await fetch(address, { cache: "no-store", ...request });
    const { ok, status, headers, url, redirected } = response;
    // The body is read here, so that the timeout covers it too.
    return { ok, status, headers, url, redirected, text: await response.text() };
  } finally {
    clearTimeout(timer);
  }
};
