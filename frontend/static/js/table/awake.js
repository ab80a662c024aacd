/** Keep the screen on where the browser allows it. The lock lapses whenever the page is hidden. */
export function stayAwake() {
  const ask = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", ask);
  // Safari grants it only after a tap.
  addEventListener("click", ask, { once: true });
  ask();
}
