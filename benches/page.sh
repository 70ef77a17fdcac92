# Times the page in headless Chromium. scripts/measure runs it.
set -euo pipefail

scripts/packages chromium
[ -n "${DIST:-}" ] || scripts/web
cd web
npx esbuild tests/measure.ts --bundle --packages=external --format=esm --platform=node --outdir=build --log-level=warning
node build/measure.js
