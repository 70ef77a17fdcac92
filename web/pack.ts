/** Makes the one-file page and the hosted one. scripts/web runs it in this folder, with where they go. */

import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

/** In bytes. The page shows its progress by counting the parts. */
const PART = 3 << 17;
const ICON = "../assets/desktop/vedette.svg";
/** Only for a voice, and only when the user asks for one. */
const VOICE_HUB = "https://huggingface.co https://*.huggingface.co https://*.hf.co";

function bundle(name: string, values: Record<string, unknown> = {}): string {
  const { outputFiles } = buildSync({
    entryPoints: [`src/${name}.ts`],
    alias: { program: "./build/vedette.js" },
    define: Object.fromEntries(Object.entries(values).map(([key, value]) => [key, JSON.stringify(value)])),
    bundle: true,
    minify: true,
    target: "safari16.4",
    logOverride: { "empty-import-meta": "silent" },
    write: false,
  });
  return outputFiles[0]?.text ?? "";
}

function sha256(text: string): string {
  return createHash("sha256").update(text).digest("base64");
}

function licences(): string {
  const libraries = ["mediabunny", "fflate", "idb", "xz-decompress"].map((name) => {
    const { version, license } = JSON.parse(readFileSync(`node_modules/${name}/package.json`, "utf8"));
    return `${name} ${version}: ${license}. Its source is the npm package of that name.`;
  });
  const fonts = readdirSync("../assets/fonts").filter((name) => name.endsWith(".txt"));
  const texts = ["../LICENSE-MIT", ...fonts.map((name) => `../assets/fonts/${name}`), "build/THIRD-PARTY.txt"];
  return gzipSync([...libraries, ...texts.map((path) => readFileSync(path, "utf8"))].join("\n")).toString("base64");
}

function page(): string {
  const program = readFileSync("build/vedette.wasm.xz");
  const parts = Array.from({ length: Math.ceil(program.length / PART) }, (_, nth) =>
    program.toString("base64", nth * PART, (nth + 1) * PART),
  );
  const script = bundle("page", { WORKER_SOURCE: bundle("worker"), PROGRAM_PARTS: parts.length });
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${sha256(script)}' 'wasm-unsafe-eval'`,
    "style-src 'unsafe-inline'",
    "img-src data:",
    "worker-src blob:",
    `connect-src data: ${VOICE_HUB}`,
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const slots: Record<string, string> = {
    policy: policy.join("; "),
    icon: `data:image/svg+xml;base64,${readFileSync(ICON, "base64")}`,
    script,
    program: parts.map((part) => `<script class="program" type="text/plain">${part}</script>`).join("\n"),
    licences: licences(),
  };
  return readFileSync("page.html", "utf8").replace(/{{(\w+)}}/g, (_, name: string) => slots[name] ?? "");
}

function host(folder: string, page: string): void {
  const installable = page
    .replace("img-src data:; worker-src blob:", "img-src data: 'self'; worker-src blob: 'self'; manifest-src 'self'")
    .replace("<title>", '<link rel="manifest" href="manifest.json">\n<title>');
  const manifest = {
    name: "Vedette",
    start_url: "./",
    display: "standalone",
    background_color: "#221C17",
    icons: [{ src: "icon.svg", sizes: "any", type: "image/svg+xml" }],
  };
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/index.html`, installable);
  writeFileSync(`${folder}/manifest.json`, JSON.stringify(manifest));
  writeFileSync(`${folder}/offline.js`, bundle("offline", { VERSION: sha256(installable) }));
  copyFileSync(ICON, `${folder}/icon.svg`);
}

const [out, whole] = [process.argv[2], page()];
host(`${out}/web`, whole);
writeFileSync(`${out}/vedette.html`, whole);
