/** localStorage, which a browser may refuse or fill. Nothing that play depends on is kept here. */

/** @type {(key: string) => any} */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`shutbox.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(key: string, value: unknown) => void} */
export function remember(key, value) {
  try {
    localStorage.setItem(`shutbox.${key}`, JSON.stringify(value));
  } catch {
    // The page works without it.
  }
}
