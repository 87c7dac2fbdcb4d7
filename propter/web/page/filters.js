// The fields that narrow a question or a finding to some documents.

import { field, fill, h } from "./dom.js";
import { get } from "./server.js";

const MOST_SUGGESTED = 2000;

export function filters(parameters) {
  const names = h("datalist", { id: "names" });
  const input = (name, placeholder, more) =>
    h("input", { name, placeholder, value: parameters.get(name), autocomplete: "off", ...more });
  const suggest = async ({ target }) => {
    target.onfocus = null;
    const records = await get("documents").catch(() => []);
    fill(names, records.slice(0, MOST_SUGGESTED).map(({ name }) => h("option", { value: name })));
  };
  return [
    field("Document", input("doc", "all", { list: "names", size: 16, onfocus: suggest })), names,
    field("Since", input("since", "YYYY-MM", { size: 9 })),
    field("Until", input("until", "YYYY-MM", { size: 9 })),
    field("Where", input("where", "field=value", { size: 10 })),
  ];
}

export const selection = (parameters) =>
  Object.fromEntries(["doc", "since", "until", "where"].map((name) => [name, parameters.get(name)]));
