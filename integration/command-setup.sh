# Sourced by the scripts that stream. It takes the command's jar, or else builds it, and leaves the caller in a new folder.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
(($# > 0)) || "$root/bin/filtersmith" --version > /dev/null
jar=$(realpath "${1:-$root/cli/target/filtersmith.jar}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
