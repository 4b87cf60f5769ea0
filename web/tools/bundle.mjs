// Bundles the page's TypeScript into the site's folder.
import { join } from "node:path";
import { build } from "esbuild";

const [site, packs] = process.argv.slice(2);
const common = {
  bundle: true,
  minify: true,
  charset: "ascii", // a host page in any encoding then reads the Chinese correctly
  target: "es2022",
  legalComments: "none",
  logLevel: "warning",
  loader: { ".css": "text", ".py": "text", ".html": "text", ".svg": "text" },
};

async function bundle() {
  const worker = await build({
    ...common,
    entryPoints: ["src/engine/worker.ts"],
    format: "esm",
    external: ["node:*", "ws"],
    write: false,
  });
  await build({
    ...common,
    entryPoints: ["src/main.ts"],
    outfile: join(site, "melonlab.js"),
    format: "iife",
    define: { PACKS: packs, WORKER_SOURCE: JSON.stringify(worker.outputFiles[0].text) },
    // As a named function the script can read its own source, and so write the single file.
    banner: { js: "(function MELONLAB_SCRIPT(){" },
    footer: { js: "})();" },
  });
}

await bundle().catch((error) => {
  if (!error.errors) throw error; // esbuild has already printed its own
  process.exit(1);
});
