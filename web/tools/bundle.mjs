// The steps of the build that need esbuild. Usage: node bundle.mjs STEP SITE_FOLDER ARGUMENT
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const [step, site, argument] = process.argv.slice(2);

/** The bundle of an entry point, as text. */
async function bundle(entry, options) {
  const { outputFiles } = await build({
    entryPoints: [`src/${entry}.ts`],
    bundle: true,
    minify: true,
    write: false,
    format: "iife",
    target: "es2022",
    charset: "ascii", // a host page in any encoding then reads the Chinese correctly
    legalComments: "none", // they are all in licences.txt
    logLevel: "warning",
    loader: { ".css": "text", ".py": "text", ".html": "text", ".svg": "text" },
    ...options,
  });
  return outputFiles[0].text;
}

const steps = {
  async page(packs) {
    const worker = await bundle("engine/pyodide/worker", { format: "esm", external: ["node:*", "ws"] });
    const script = await bundle("entry", {
      target: "es2020", // so that an old browser can read far enough to say that it is too old
      define: { PACKS: packs, WORKER_SOURCE: JSON.stringify(worker) },
    });
    // As a named function the script can read its own source, and so write the single file.
    writeFileSync(join(site, "melonlab.js"), `(function MELONLAB_SCRIPT(){${script}})();\n`);
  },

  async editor(file) {
    writeFileSync(join(site, file), await bundle("editor/index", { format: "cjs" }));
  },

  async notebook() {
    writeFileSync(join(site, "loader.js"), await bundle("engine/notebook/loader", { format: "esm" }));
    writeFileSync(join(site, "script.js"), await bundle("notebook", { format: "esm" }));
  },

  async "service-worker"(files) {
    const define = { FILES: files, "process.env.NODE_ENV": '"production"' };
    writeFileSync(join(site, "service-worker.js"), await bundle("service-worker/index", { define }));
  },

  async "single-file"(target) {
    const source = await bundle("engine/pyodide/single-file", { format: "esm" });
    const { singleFile } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
    const read = (name, encoding = "utf8") => readFileSync(join(site, name), encoding);
    const packs = readdirSync(join(site, "packs")).map((file) => [
      file.split("-")[0],
      `data:application/gzip;base64,${read(`packs/${file}`, "base64")}`,
    ]);
    const parts = { page: read("index.html"), icon: read("icon.svg"), script: read("melonlab.js") };
    writeFileSync(
      target,
      singleFile({
        ...parts,
        packs: Object.fromEntries(packs),
        licences: read("licences.txt"),
        sceneJson: null,
      }),
    );
  },
};

await steps[step](argument).catch((error) => {
  if (!error.errors) throw error; // esbuild has already printed its own
  process.exit(1);
});
