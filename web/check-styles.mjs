// Fails on any CSS, outside @supports, that one of the oldest browsers lacks and the build cannot rewrite,
// and on a size of text that Large text could not raise.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { generate, parse, walk } from "css-tree";
import { transformSync } from "esbuild";
import { OLDEST, TARGETS } from "./browsers.mjs";

const { css } = createRequire(import.meta.url)("@mdn/browser-compat-data");

// A browser that ignores one of these still shows a usable page.
const EXTRAS =
  /^(-webkit-|-moz-|scrollbar-|overscroll-|text-wrap|accent-color|backdrop-filter|paint-order|focus-visible|marker|file-selector-button|selection|user-select|forced-color|prefers-|outline$)/;
const UNITS = [
  [/^[dsl]v(h|w|min|max)$/, css.types.length.viewport_percentage_units_dynamic],
  [/^cq/, css.types.length.container_query_length_units],
];

function featureOf(node, declaration) {
  const name = (node.property ?? node.unit ?? node.name)?.toLowerCase?.();
  const features = {
    Atrule: () => css["at-rules"][name],
    Declaration: () => css.properties[name],
    Dimension: () => UNITS.find(([pattern]) => pattern.test(name))?.[1] ?? css.types.length[name],
    Function: () => css.types[name] ?? css.types.color[name],
    Identifier: () => !EXTRAS.test(declaration?.property) && css.properties[declaration?.property]?.[name],
    PseudoClassSelector: () => css.selectors[name],
    PseudoElementSelector: () => css.selectors[name],
  };
  return [name, name && !EXTRAS.test(name) && features[node.type]?.()];
}

/** A prefix counts, since the build adds those that are needed. */
function lacks(browser, feature) {
  return ![feature.__compat.support[browser]]
    .flat()
    .filter((support) => !support.flags && !support.alternative_name)
    .some((support) => Number.parseFloat(String(support.version_added).replace("≤", "")) <= OLDEST[browser]);
}

/** A page's own size is that of the screen, or is set with the tokens. */
function isOffTheScale({ type, property, value }, file) {
  if (type !== "Declaration" || property !== "font-size" || /(tokens|too-old)\.css$/.test(file)) return false;
  return !/var\(--(small|large|floor)|^1em$|\dvh/.test(generate(value));
}

function faultsIn(file) {
  const faults = new Set();
  const { code } = transformSync(readFileSync(file, "utf8"), { loader: "css", target: TARGETS });
  walk(parse(code, { parseCustomProperty: true }), function (node) {
    if (node.type === "Atrule" && node.name === "supports") return this.skip;
    if (isOffTheScale(node, file)) faults.add(`${file}: ${generate(node)} is not on the scale in tokens.css`);
    const [name, feature] = featureOf(node, this.declaration);
    const lacking = Object.keys(OLDEST).filter((browser) => feature?.__compat && lacks(browser, feature));
    if (lacking.length) faults.add(`${file}: ${name} is not in ${lacking[0]} ${OLDEST[lacking[0]]}`);
  });
  return [...faults];
}

const folder = process.argv[2];
const faults = readdirSync(folder, { recursive: true })
  .filter((name) => name.endsWith(".css"))
  .flatMap((name) => faultsIn(join(folder, name)));
for (const fault of faults) console.error(fault);
process.exitCode = faults.length ? 1 : 0;
