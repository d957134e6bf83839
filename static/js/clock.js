// Drives every <time data-clock>, by the server's time: a phone's own clock may be minutes out.
// A clock with data-silent never rings. A <button data-clock-sound> turns the bell on and off.
(() => {
  const WARNING_SECONDS = 300;
  const RESYNC_MS = 120_000;
  const RETRY_MS = 3000;
  // A reading is wrong by at most half its round trip.
  const GOOD_TRIP_MS = 600;
  const SOUND_KEY = "hanabi-clock-sound";

  /** @type {number | null} The server's time less this device's. */
  let offset = null;
  let trip = Infinity;
  let nextSync = 0;
  let syncing = false;
  let drift = Date.now() - performance.now();
  /** @type {AudioContext | null} */
  let audio = null;
  let soundOn = false;
  const lastSeconds = new Map();

  /** @param {string} url */
  async function sync(url) {
    syncing = true;
    try {
      const sent = performance.now();
      const { now } = JSON.parse((await hanabiFetch(url, { credentials: "omit", timeoutMs: 4000 })).text);
      const took = performance.now() - sent;
      if (took <= Math.max(trip, GOOD_TRIP_MS)) [offset, trip] = [now + took / 2 - Date.now(), took];
      nextSync = performance.now() + (trip <= GOOD_TRIP_MS ? RESYNC_MS : RETRY_MS);
    } catch {
      offset ??= 0;
      nextSync = performance.now() + RETRY_MS;
    }
    syncing = false;
    tick();
  }

  // Asks for the time again after the device has slept or had its clock set: its two timers then disagree.
  function noticeJump() {
    const latest = Date.now() - performance.now();
    if (Math.abs(latest - drift) > 400) [trip, nextSync] = [Infinity, 0];
    drift = latest;
  }

  /** @param {DOMStringMap} clock */
  function secondsLeft({ deadline = "", pausedAt }) {
    const now = pausedAt ? Date.parse(pausedAt) : Date.now() + (offset ?? 0);
    return Math.max(0, Math.ceil((Date.parse(deadline) - now) / 1000));
  }

  /** @type {(clock: HTMLElement, seconds: number) => string} */
  function stateOf(clock, seconds) {
    if (clock.dataset.pausedAt) return "paused";
    if (seconds === 0) return "over";
    return seconds <= WARNING_SECONDS ? "warning" : "running";
  }

  /** @param {HTMLElement} clock */
  function show(clock) {
    if (offset === null && !clock.dataset.pausedAt) return;
    const seconds = secondsLeft(clock.dataset);
    const text = [Math.floor(seconds / 60), seconds % 60].map((n) => String(n).padStart(2, "0")).join(":");
    const state = stateOf(clock, seconds);
    if (clock.textContent !== text) clock.textContent = text;
    if (clock.dataset.state !== state) clock.dataset.state = state;
    if (state !== "paused" && !("silent" in clock.dataset)) ringIfDue(clock.dataset.deadline ?? "", seconds);
  }

  /** @type {(deadline: string, seconds: number) => void} */
  function ringIfDue(deadline, seconds) {
    const before = lastSeconds.get(deadline);
    lastSeconds.set(deadline, seconds);
    if (before > 0 && seconds === 0) ring(3);
    else if (before > WARNING_SECONDS && seconds <= WARNING_SECONDS) ring(1);
  }

  /** @param {number} times */
  function ring(times) {
    if (!soundOn || audio?.state !== "running") return;
    for (let n = 0; n < times; n++) {
      const start = audio.currentTime + n * 0.6;
      const tone = new OscillatorNode(audio, { frequency: 880, type: "triangle" });
      const volume = new GainNode(audio);
      volume.gain.setValueAtTime(0.6, start);
      volume.gain.exponentialRampToValueAtTime(0.001, start + 1);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 1);
    }
  }

  function tick() {
    noticeJump();
    /** @type {NodeListOf<HTMLElement>} */
    const clocks = document.querySelectorAll("time[data-clock][data-deadline]");
    if (clocks.length && !syncing && performance.now() >= nextSync) sync(clocks[0].dataset.timeUrl ?? "");
    clocks.forEach(show);
    for (const button of document.querySelectorAll("[data-clock-sound]")) {
      if (button.getAttribute("aria-pressed") !== String(soundOn))
        button.setAttribute("aria-pressed", String(soundOn));
    }
  }

  // Browsers may refuse to start sound until the page has been touched, so every click tries again.
  async function wakeAudio() {
    if (!soundOn || !window.AudioContext) return;
    audio ??= new AudioContext();
    await audio.resume();
  }

  document.addEventListener("click", async (event) => {
    const toggled = event.target instanceof Element && event.target.closest("[data-clock-sound]");
    if (toggled) {
      soundOn = !soundOn;
      try {
        sessionStorage.setItem(SOUND_KEY, soundOn ? "on" : "");
      } catch {
        // Storage is blocked: the choice lasts as long as the page.
      }
      tick();
    }
    await wakeAudio();
    if (toggled) ring(1);
  });

  try {
    soundOn = sessionStorage.getItem(SOUND_KEY) === "on";
  } catch {
    // Storage is blocked: start silent.
  }
  wakeAudio();
  const syncSoon = () => {
    nextSync = 0;
  };
  document.addEventListener("visibilitychange", syncSoon);
  addEventListener("online", syncSoon);
  new MutationObserver(tick).observe(document.documentElement, { childList: true, subtree: true });
  setInterval(tick, 200);
  tick();
})();
