// Calls to the server, and addresses within the page.

export function address(path, parameters = {}) {
  const entries = parameters instanceof URLSearchParams ? [...parameters] : Object.entries(parameters);
  const search = new URLSearchParams(entries.filter(([, value]) => value != null && value !== ""));
  return search.size ? `${path}?${search}` : path;
}

export async function request(url, options) {
  const response = await fetch(url, options).catch((error) => {
    throw new Error(error.name === "AbortError" ? "Stopped." : "The server does not answer.");
  });
  if (response.ok) return response;
  const isJson = response.headers.get("content-type") === "application/json";
  throw new Error(isJson ? (await response.json()).message : await response.text());
}

export const get = async (verb, parameters) =>
  (await request(address(`/api/${verb}`, parameters))).json();

export async function post(verb, body) {
  const headers = { "Content-Type": "application/json" };
  return (await request(`/api/${verb}`, { method: "POST", headers, body: JSON.stringify(body) })).json();
}

export function go(url) {
  history.pushState(null, "", url);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** The handler of a form whose fields are the parameters of a view. */
export const submitTo = (view) => (event) => {
  event.preventDefault();
  go(address("/", { view, ...Object.fromEntries(new FormData(event.target)) }));
};

/** The reader, at a quote or at a link. Its fragment is that of the IRI in the graph. */
export function readerAt(doc, place) {
  const fragment = typeof place === "string" ? place.split("#")[1] : place && `offset_${place.start}_${place.end}`;
  return address("/", { view: "read", doc }) + (fragment ? `#${fragment}` : "");
}
