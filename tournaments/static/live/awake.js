// Keeps the screen on where the browser allows. Where it does not, data-may-sleep says what to do.

async function stayAwake() {
  if (document.hidden) return;
  const lock = await navigator.wakeLock?.request("screen").catch(() => null);
  for (const hint of document.querySelectorAll("[data-may-sleep]")) hint.hidden = Boolean(lock);
}

// The browser lets go of the lock whenever the page is hidden.
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
