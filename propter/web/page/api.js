// The OpenAPI description, as a page on which each call can be tried.

import { field, folded, h, load } from "./dom.js";
import { address, request } from "./server.js";

const LONGEST_TEXT = 20_000;

export async function apiView() {
  const { info, paths, components } = await (await request("/openapi.json")).json();
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method: method.toUpperCase(), ...operation })));
  return h("div.column", h("h1", "API"),
    h("p.quiet", info.description, " The full description is ", h("a", { href: "/openapi.json" }, "openapi.json"), "."),
    operations.map((operation) => folded("details.card.entry",
      [h("code", h("b", operation.method), " ", operation.path), h("span.quiet", operation.description?.split("\n")[0])],
      () => trial(operation, components.schemas))));
}

function trial({ path, method, parameters = [], requestBody, description }, schemas) {
  const [type, content] = Object.entries(requestBody?.content ?? {})[0] ?? [];
  const schema = schemas[content?.schema.$ref?.split("/").pop()];
  const blank = schema ? JSON.stringify(Object.fromEntries(schema.required.map((key) => [key, ""]))) : "ASK {}";
  const body = type && h("textarea.editor.short", { "aria-label": `The body, as ${type}` }, blank);
  const output = h("div");
  const onsubmit = (event) => {
    event.preventDefault();
    const url = address(path, Object.fromEntries(new FormData(event.target)));
    load(output, async () => {
      const response = await request(url, { method, body: body?.value, headers: type && { "Content-Type": type } });
      const isJson = response.headers.get("content-type").includes("json");
      const text = isJson ? JSON.stringify(await response.json(), null, 2) : await response.text();
      return [h("code.quiet", `${method} ${url}`), h("pre", text.slice(0, LONGEST_TEXT), text[LONGEST_TEXT] && "\n…")];
    });
  };
  const inputs = parameters.map(({ name, required, schema, description: title }) =>
    field(name, h("input", { name, required, title, placeholder: schema.default?.toString() })));
  return [
    description?.includes("\n") && h("p", description.slice(description.indexOf("\n"))),
    h("form", { onsubmit }, body, h("div.row", inputs, h("button.primary", "Send"))), output,
  ];
}
