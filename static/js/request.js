// The one way in which our scripts call the site: fetch with a timeout, since on bad Wi-Fi a request can hang
// for minutes. parts/head.html loads it on every page, before the other scripts.

/** @type {HanabiFetch} */
window.hanabiFetch = async (address, { timeoutMs = 6000, ...options } = {}) => {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), timeoutMs);
  try {
    const response = await fetch(address, { cache: "no-store", signal: abort.signal, ...options });
    const { ok, status, headers, url, redirected } = response;
    // The body is read here, so that the timeout covers it too.
    return { ok, status, headers, url, redirected, text: await response.text() };
  } finally {
    clearTimeout(timer);
  }
};
