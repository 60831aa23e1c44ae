// Values that outlive a load of the page. Where the browser forbids storage, they last until then.

/**
 * @template T
 * @param {"localStorage" | "sessionStorage"} where @param {string} name @param {T} initial
 */
export function stored(where, name, initial) {
  const key = `twical ${name} ${location.pathname}`;
  let value = initial;
  return {
    /** @returns {T} */
    get() {
      try {
        return JSON.parse(window[where].getItem(key) ?? "null") ?? value;
      } catch {
        return value;
      }
    },
    /** @param {T} next */
    set(next) {
      value = next;
      try {
        window[where].setItem(key, JSON.stringify(next));
      } catch {
        // The copy in memory serves.
      }
    },
  };
}
