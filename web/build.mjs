// Builds the pages into gibble_web/static.
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { TARGETS } from "./browsers.mjs";

const web = dirname(fileURLToPath(import.meta.url));
const out = join(web, "gibble_web", "static");
const openmoji = join(web, "node_modules", "openmoji");
const FONTS = ["atkinson-hyperlegible", "lilita-one", "young-serif"].map((font) => `@fontsource/${font}`);
const pictured = ["../seeds", "../server/gibble/games", "../server/gibble/lines", "src"];

function textUnder(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.name !== "__pycache__")
    .map((entry) => (entry.isDirectory() ? textUnder : readFileSync)(join(folder, entry.name)))
    .join("\n");
}

/** Copies the pictures that the decks and pages use, named as parts/Picture.tsx asks for them. */
function copyPictures() {
  const text = pictured.map((folder) => textUnder(join(web, folder))).join("\n");
  const emoji = new Set(
    text.match(
      /[#*\d]\uFE0F?\u20E3|\p{RI}{2}|\p{Extended_Pictographic}(?:\uFE0F|\p{Emoji_Modifier}|\u200D\p{Extended_Pictographic})*/gu,
    ),
  );
  const drawings = join(openmoji, "color", "svg");
  const files = new Map(readdirSync(drawings).map((file) => [file.replaceAll("-FE0F", ""), file]));
  const names = new Set();
  mkdirSync(join(out, "pictures"), { recursive: true });
  for (const each of emoji) {
    const name = [...each.replaceAll("\uFE0F", "")]
      .map((character) => character.codePointAt(0).toString(16).toUpperCase().padStart(4, "0"))
      .join("-");
    const file = files.get(`${name}.svg`);
    if (!file) continue;
    copyFileSync(join(drawings, file), join(out, "pictures", `${name}.svg`));
    names.add(name);
  }
  return [...names].sort();
}

function copyLicences() {
  mkdirSync(join(out, "licences"), { recursive: true });
  for (const name of ["openmoji", ...FONTS, "preact", "@preact/signals", "socket.io-client"]) {
    const files = ["LICENSE", "LICENSE.txt"].map((file) => join(web, "node_modules", name, file));
    copyFileSync(files.find(existsSync), join(out, "licences", `${name.split("/").pop()}.txt`));
  }
}

rmSync(join(out, "pictures"), { recursive: true, force: true });
await build({
  absWorkingDir: web,
  entryPoints: { app: "src/main.tsx", capture: "src/sound/capture.ts" },
  outdir: out,
  bundle: true,
  // Names stay, so that a class says which stylesheet it is from.
  minifyWhitespace: true,
  minifySyntax: true,
  target: ["es2018", ...TARGETS],
  loader: { ".woff2": "file" },
  assetNames: "[name]",
  define: { PICTURES: JSON.stringify(copyPictures().join(" ")) },
  // Above all, a class that its stylesheet lacks.
  logOverride: { "import-is-undefined": "error" },
  logLevel: "warning",
});
copyLicences();
for (const file of ["index.html", "icon.svg"]) copyFileSync(join(web, "src", file), join(out, file));
