# Times the page in Chromium. scripts/measure runs it.
set -euo pipefail

scripts/packages chromium libgl1-mesa-dri libgl1
[ -n "${DIST:-}" ] || scripts/web
cd web
npx esbuild tests/measure.ts --bundle --packages=external --format=esm --platform=node --outdir=build --log-level=warning
xvfb-run --auto-servernum --server-args='-screen 0 1366x900x24 -noreset' node build/measure.js
