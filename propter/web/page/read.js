// The list of documents, and one document with its layers.

import { count, fill, h, load, notice, paged } from "./dom.js";
import { LAYERS, inspectLink } from "./layers.js";
import { PANELS, quoteList } from "./panels.js";
import { get, readerAt } from "./server.js";
import { Sheet } from "./sheet.js";

const HINT = "Click an annotation. By keyboard: Tab to the text, move with ← and →, and press Enter.";
let shown = ["causes", "implicit"]; // kept from one document to the next

export async function readView(parameters, status) {
  if (!parameters.get("doc")) return library(await get("documents"));
  if (parameters.has("layers")) shown = parameters.get("layers").split(",");
  return reader(await get("document", { doc: parameters.get("doc"), layers: false }), status);
}

function library(records) {
  const table = h("div.card.table");
  const list = (wanted) => {
    const fitting = records.filter(({ name, title }) => `${name} ${title ?? ""}`.toLowerCase().includes(wanted.toLowerCase()));
    const [body, more] = paged(h("tbody"), fitting, ({ name, title, date, words }) => h("tr",
      h("td", h("a", { href: readerAt(name) }, name)), h("td", title), h("td.date", date), h("td.number", words.toLocaleString("en"))));
    fill(table, h("table", h("thead", h("tr", h("th", "Name"), h("th", "Title"), h("th", "Date"), h("th.number", "Words"))), body), more);
  };
  list("");
  const label = "Find by name or title";
  return h("div.column", h("h1", count(records.length, "document")),
    h("div.row", h("input", { type: "search", size: 36, placeholder: label, "aria-label": label, "data-focus": true, oninput: ({ target }) => list(target.value) })),
    table);
}

function reader(doc, status) {
  const sheet = new Sheet(doc);
  sheet.element.toggleAttribute("data-focus");
  const side = tabs({
    Details: async () => h("p.quiet", HINT),
    ...Object.fromEntries(Object.entries(PANELS).map(([name, make]) => [name, () => make(doc, ui)])),
  });
  const asMarks = (facts) => facts.map((fact) => ({ ...fact, kind: fact.kind ?? "chosen" }));
  const ui = {
    status,
    text: sheet.text,
    highlight: (facts) => sheet.select(asMarks(facts)),
    show(facts, content, scroll = false) {
      sheet.select(asMarks(facts), scroll);
      side.put("Details", content);
    },
    inspect(title, facts, ...more) {
      const visit = (first) => ui.highlight([first, ...facts.filter((fact) => fact !== first)]);
      ui.show(facts, [h("h3", title), more, quoteList("ul.facts", facts, ui, visit)]);
    },
  };

  const switches = layerSwitches(doc, ui, sheet, side);
  const place = location.hash;
  // The text shows at once. A long document's links take longer, and its other layers longer still.
  const links = get("links", { doc: doc.name }).then((causes) => {
    switches.offer({ causes, sources: { causes: "the model and the rules" } }, ["causes"]);
    follow(place, doc, ui, side);
  });
  doc.whole = links.then(() => get("document", { doc: doc.name }))
    .then((layers) => switches.offer(layers, Object.keys(LAYERS).filter((name) => name !== "causes")));
  const progress = h("span.quiet", { role: "status" }, "Reading the layers…");
  load(progress, () => doc.whole);
  return h("div.reader",
    h("div.row", h("h1", doc.title ?? doc.name), h("span.quiet", [doc.title && doc.name, doc.date].filter(Boolean).join(" · "))),
    h("div.row.switches", { role: "group", "aria-label": "Layers" }, switches.elements, progress),
    h("section.source.card", sheet.element), side.element);
}

/** A switch for each layer. `offer` adds data to the document, and frees the switches that it serves. */
function layerSwitches(doc, ui, sheet, side) {
  const [made, boxes] = [{}, {}];
  const annotate = () => sheet.annotate(Object.keys(LAYERS).filter((name) => boxes[name].checked)
    .flatMap((name) => (made[name] ??= LAYERS[name].annotations(doc, ui))));
  const elements = Object.entries(LAYERS).map(([name, { label, tab }]) => {
    const onchange = ({ target: { checked } }) => {
      shown = checked ? [...shown, name] : shown.filter((each) => each !== name);
      const url = new URL(location);
      url.searchParams.set("layers", shown.filter(Boolean).join(","));
      history.replaceState(null, "", url);
      annotate();
      if (checked && tab) side.open(tab);
    };
    boxes[name] = h("input", { type: "checkbox", disabled: true, onchange });
    return h(`label.switch.${name}`, boxes[name], label);
  });
  function offer(data, names) {
    Object.assign(doc, data);
    for (const name of names) {
      const source = doc.sources[name];
      Object.assign(boxes[name], { disabled: !source, checked: Boolean(source) && shown.includes(name) });
      boxes[name].parentNode.title = source ? `From ${source}` : "This document lacks the layer. `propter enrich` may add it.";
    }
    annotate();
  }
  return { elements, offer };
}

/** Goes to what the fragment of an IRI names: a link, or whatever has offsets in its name. */
function follow(fragment, doc, ui, side) {
  const [iri, link] = Object.entries(doc.causes).find(([each]) => fragment && each.endsWith(fragment)) ?? [];
  const [, start, end] = fragment.match(/_(\d+)_(\d+)/) ?? [];
  if (link) inspectLink(iri, link, ui, true);
  else if (+start < +end && +end <= ui.text.length) ui.highlight([{ span: [+start, +end] }]);
  else if (fragment) side.put("Details", notice("This address names nothing in the document as it is now."));
}

/** Each tab is made when it is first opened, and then keeps its state. */
function tabs(makers) {
  const names = Object.keys(makers);
  const buttons = names.map((name) => h("button", { onclick: () => open(name) }, name));
  const panels = names.map((name) => h("div.panel", { role: "region", "aria-label": name }));
  const started = new Set();
  function open(name, make = started.has(name) ? null : makers[name]) {
    started.add(name);
    names.forEach((each, n) => {
      buttons[n].ariaCurrent = String(each === name);
      panels[n].hidden = each !== name;
    });
    if (make) load(panels[names.indexOf(name)], make);
  }
  open(names[0]);
  const element = h("aside.side.card", h("div.tabs", buttons), panels);
  return { element, open, put: (name, content) => open(name, async () => content) };
}
