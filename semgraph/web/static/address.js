// Where the person is. It lives in the address, so that reloading, bookmarks and Back work.

const DEFAULTS = { library: "", view: "review", status: "", category: "", search: "", attribute: "", id: "" };

export function address() {
  return { ...DEFAULTS, ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) };
}

export function link(changes) {
  const entries = Object.entries({ ...address(), ...changes });
  return `#${new URLSearchParams(entries.filter(([name, value]) => value !== DEFAULTS[name]))}`;
}

export const go = (changes) => location.assign(link(changes));
/** Fills in the address without a step in the history. */
export const settle = (changes) => history.replaceState(null, "", link(changes));

export const WHOLE_QUEUE = { view: "review", search: "", attribute: "", id: "" };
export const documentLink = (id) => link({ view: "review", id });
