// Edit and run SPARQL, starting from the named queries; and look at one node of the graph.

import { clip, count, field, folded, h, load, notice, paged } from "./dom.js";
import { address, get, readerAt, request } from "./server.js";

const ACCEPT = "application/sparql-results+json, text/turtle";
const LONGEST_TEXT = 200_000; // characters of Turtle that are shown
let draft = null; // outlives a visit to another view

export async function queryView(parameters, status) {
  const named = await get("queries");
  const chosen = named.find(({ name }) => name === parameters.get("name"));
  const first = named.find(({ name }) => name === "documents");
  const editor = h("textarea.editor", {
    "aria-label": "SPARQL", spellcheck: "false", wrap: "off", "data-focus": true,
    oninput: () => (draft = editor.value),
    onkeydown: (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && run(),
  }, chosen?.sparql ?? draft ?? first.sparql);
  const fixed = h("input", { size: 26, placeholder: "document=harbour.md; …", onkeydown: ({ key }) => key === "Enter" && run() });
  const results = h("section.results", { "aria-label": "Results" });
  let running = null;
  const stop = h("button", { disabled: true, onclick: () => running.abort() }, "Stop");

  function run() {
    running?.abort();
    running = new AbortController();
    stop.disabled = false;
    load(results, (isCurrent) =>
      resultOf(editor.value, status, running.signal, fixed.value).finally(() => (stop.disabled ||= isCurrent())));
  }

  const list = h("ul.menu", named.map(({ name, description, sparql }) => h("li", h("button.plain", {
    onclick: ({ currentTarget }) => {
      editor.value = draft = sparql;
      for (const each of list.querySelectorAll("button")) each.ariaCurrent = String(each === currentTarget);
      history.replaceState(null, "", address("/", { view: "query", name }));
      fixed.value = "";
      editor.setSelectionRange(0, 0);
      editor.focus();
      run();
    },
  }, h("b", name), h("span.quiet", description)))));
  const prefixes = () => h("pre", Object.entries(status.prefixes).map(([name, iri]) => `${name}: <${iri}>\n`));
  return h("div.columns",
    h("aside", finder(list, "Find a named query"), list),
    h("div.workspace", editor,
      h("div.row", h("button.primary", { onclick: run }, "Run"), stop, field("Fix variables", fixed),
        h("span.quiet", `Ctrl+Enter runs it, for up to ${status.timeout} s.`)),
      folded("details.quiet", "The prefixes that are declared", prefixes), results));
}

function finder(list, label) {
  const oninput = ({ target }) => {
    for (const item of list.children) item.hidden = !item.textContent.toLowerCase().includes(target.value.toLowerCase());
  };
  return h("input", { type: "search", placeholder: label, "aria-label": label, oninput });
}

export async function nodeView(parameters, status) {
  const iri = parameters.get("iri") ?? "";
  const whole = iri.includes("#") ? iri : iri + location.hash; // a redirect keeps the fragment apart
  if (/[\s<>"{}|^`\\]/.test(whole)) throw new Error("This is not an IRI.");
  const [own, pointing] = await Promise.all([
    `SELECT DISTINCT ?property ?value { <${whole}> ?property ?value } LIMIT 1000`,
    `SELECT DISTINCT ?subject ?property { ?subject ?property <${whole}> } LIMIT 1000`,
  ].map((sparql) => resultOf(sparql, status)));
  const [document] = whole.split("#");
  const record = (await get("documents")).find((each) => each.iri === document);
  return h("div.column", h("h1.iri", whole),
    h("div.row", record && h("a", { href: readerAt(record.name, whole) }, "Open in the reader"),
      h("a", { href: address("/sparql", { query: `DESCRIBE <${whole}>` }) }, "As RDF")),
    h("h2", "What is said of it"), own, h("h2", "What points to it"), pointing);
}

/** `name=value; …`, where a value is text unless it is a number, true, false or "quoted". */
function bindings(given) {
  return Object.fromEntries(given.split(";").filter((each) => each.trim()).map((each) => {
    const [, name, value] = each.match(/^\s*[?$]?([^=\s]+)\s*=\s*(.*?)\s*$/) ?? [];
    if (!name) throw new Error(`“${each.trim()}” is not NAME=VALUE.`);
    return [name, /^(-?(0|[1-9]\d*)(\.\d+)?|true|false|"[^"\\]*")$/.test(value) ? JSON.parse(value) : value];
  }));
}

async function resultOf(query, status, signal, fixed = "") {
  const started = performance.now();
  const headers = { "Content-Type": "application/json", Accept: ACCEPT };
  const sent = JSON.stringify({ query, parameters: bindings(fixed) });
  const response = await request("/api/query", { method: "POST", headers, body: sent, signal });
  const text = await response.text();
  const time = `${((performance.now() - started) / 1000).toFixed(2)} s`;
  const caption = (what, ...saves) => h("div.row", h("span.quiet", { role: "status" }, `${what} · ${time}`), saves);
  if (response.headers.get("content-type").startsWith("text/turtle")) {
    const what = text.length > LONGEST_TEXT ? "The start of a graph" : "A graph";
    return [caption(what, saver("Turtle", "result.ttl", () => text)), h("pre.card", text.slice(0, LONGEST_TEXT))];
  }
  const { head: { vars }, results, boolean } = JSON.parse(text);
  if (!results) return notice(boolean ? "Yes" : "No");
  const rows = results.bindings.map((row) => vars.map((name) => (Object.hasOwn(row, name) ? row[name] : null)));
  const [body, more] = paged(h("tbody"), rows, (row) => h("tr", row.map((term) => cell(term, status))), 200);
  return [
    caption(count(rows.length, "row"), saver("CSV", "result.csv", () => csv(vars, rows)), saver("JSON", "result.json", () => text)),
    h("div.card.table", { tabindex: 0 }, h("table", h("thead", h("tr", vars.map((name) => h("th", name)))), body), more),
  ];
}

const isNumber = (term) => /#(integer|decimal|double|float)$/.test(term.datatype) && Number.isFinite(+term.value);

function cell(term, { prefixes, base }) {
  if (!term) return h("td");
  if (term.type === "triple") return h("td", JSON.stringify(term.value));
  if (term.type !== "uri") return h(isNumber(term) ? "td.number" : "td", clip(term.value.slice(0, 2000), 500));
  const [prefix, namespace] = Object.entries(prefixes).find(([, iri]) => term.value.startsWith(iri)) ?? [];
  const short = prefix ? `${prefix}:${term.value.slice(namespace.length)}` : term.value.replace(base, "…/");
  return h("td", h("a", { href: address("/", { view: "node", iri: term.value }), title: term.value }, short));
}

/** For a spreadsheet, in which no cell may be a formula. */
function csv(columns, rows) {
  const quoted = (term) => {
    const text = String(term?.value ?? "");
    const guard = /^\s*[=+\-@]|^[\t\r]/.test(text) && !isNumber(term) ? "'" : "";
    return `"${guard}${text.replaceAll('"', '""')}"`;
  };
  return `\ufeff${[columns, ...rows.map((row) => row.map(quoted))].join("\r\n")}\r\n`;
}

function saver(label, download, content) {
  const onclick = () => {
    const href = URL.createObjectURL(new Blob([content()]));
    h("a", { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return h("button.small", { onclick }, `Save ${label}`);
}
