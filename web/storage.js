// What the visitor keeps in the browser. Where storage is switched off, even naming it throws.

const PREFIX = "goolamp/";

export const milliseconds = () => Date.now();

/** @param {string} key */
export function stored(key) {
  try {
    return localStorage.getItem(PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** The keys that start with `folder`. @param {string} folder */
export function storedKeys(folder) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + folder));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** With no `text`, removes the entry. Says whether it could. @param {string} key @param {string} [text] */
export function store(key, text) {
  try {
    if (text === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, text);
    return true;
  } catch {
    return false;
  }
}
