// Shows the view that the address names. Each view takes the address's parameters and the status.

import { apiView } from "./api.js";
import { askView } from "./ask.js";
import { count, load } from "./dom.js";
import { findingsView } from "./findings.js";
import { nodeView, queryView } from "./query.js";
import { readView } from "./read.js";
import { get, go } from "./server.js";

const VIEWS = new Map(Object.entries({
  ask: askView, read: readView, findings: findingsView, query: queryView, node: nodeView, api: apiView,
}));
const main = document.querySelector("main");

async function show() {
  const parameters = new URLSearchParams(location.search);
  const name = VIEWS.has(parameters.get("view")) ? parameters.get("view") : "ask";
  for (const link of document.querySelectorAll("header nav a")) {
    link.ariaCurrent = link.search === `?view=${name}` ? "page" : null;
  }
  document.title = [parameters.get("question") ?? parameters.get("doc"), "Propter"].filter(Boolean).join(" · ");
  await load(main, async () => {
    const status = await get("status");
    document.querySelector("#about").textContent =
      `${count(status.documents, "document")} · ${status.writing ? "writing allowed" : "read-only"}`;
    return VIEWS.get(name)(parameters, status);
  });
  (main.querySelector("[data-focus]") ?? main).focus({ preventScroll: true });
}

addEventListener("popstate", show);
addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='/?'], a[href='/']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  go(link.href);
});

const root = document.documentElement;
document.querySelector("#theme").onclick = () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  try { localStorage.theme = root.dataset.theme; } catch { /* storage is switched off */ }
};
try { if (localStorage.theme) root.dataset.theme = localStorage.theme; } catch { /* likewise */ }

show();
