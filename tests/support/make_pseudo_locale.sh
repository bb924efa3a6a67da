#!/usr/bin/env bash
# Builds the pseudo-locale "qps" in OUTPUT_DIRECTORY. It translates each message to "[", the text with accented
# and doubled vowels, and "]". Use it with LOCPATH=OUTPUT_DIRECTORY LC_ALL=qps.
# Usage: make_pseudo_locale.sh OUTPUT_DIRECTORY
set -euo pipefail
export LC_ALL=C.UTF-8

locale_directory=$1/qps
mkdir -p "$locale_directory"
# gettext translates nothing in a locale whose name is C, so this is the same data under another name.
cp -r /usr/lib/locale/C.utf8/. "$locale_directory"

template=$1/fivefold.pot
"$(dirname "$0")/../../tools/extract-messages" "$template"
# Only vowels outside `{name}` fields change. The loop ends because an accented vowel no longer matches.
pseudo_translation='s/^/[/; s/$/]/; :next'
for pair in aá eé ií oö uü; do
  pseudo_translation+=$'\n'"s/${pair:0:1}([^{}]*(\\{|\$))/${pair:1}${pair:1}\\1/; t next"
done
msginit --no-translator --locale=en --input="$template" --output-file=- 2>/dev/null |
  msgfilter --keep-header sed -zE "$pseudo_translation" |
  msgfmt --check-format --output-file="$locale_directory/LC_MESSAGES/fivefold.mo" -
