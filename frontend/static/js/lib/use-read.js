import { useEffect, useState } from "./preact.js";

const READING_MS = 700;

/**
 * False for a moment after `subject` appears or changes, so that nobody agrees to it by a stray tap.
 * @param {unknown} subject
 */
export function useRead(subject) {
  const [read, setRead] = useState(/** @type {unknown} */ (null));
  useEffect(() => {
    const timer = setTimeout(() => setRead(subject), READING_MS);
    return () => clearTimeout(timer);
  }, [subject]);
  return read === subject;
}
