#!/usr/bin/env bash
# Usage: check_layers_test.sh CHECK_LAYERS_SCRIPT
set -euo pipefail

check_layers=$1
source_directory=$(mktemp -d)
trap 'rm -rf "$source_directory"' EXIT

# expect_result allowed|rejected FILE INCLUDE
expect_result() {
  local actual=allowed
  mkdir -p "$source_directory"/{game,engine,netcode,render,tools,"$(dirname "$2")"}
  echo "#include $3" >"$source_directory/$2"
  "$check_layers" "$source_directory" || actual=rejected
  rm "$source_directory/$2"
  if [[ $actual != "$1" ]]; then
    echo "#include $3 in $2: expected $1, actual $actual" >&2
    exit 1
  fi
}

expect_result allowed engine/search/a.cpp '"game/base/time.hpp"'
expect_result allowed engine/training/trainer/a.cpp '"engine/training/self_play.hpp"'
expect_result allowed render/widgets/a.cpp '<imgui.h>'
expect_result rejected engine/eval/a.hpp '"engine/search/vcf.hpp"'
expect_result rejected engine/coach/a.cpp '"netcode/protocol/messages.hpp"'
expect_result rejected netcode/client/a.cpp '"netcode/server/lobby.hpp"'
expect_result rejected render/screens/a.cpp '"render/app/app.hpp"'
expect_result rejected render/controllers/a.cpp '<SDL.h>'
expect_result rejected game/rules/a.cpp '"../storage/journal.hpp"'
expect_result rejected game/a.cpp '<vector>'
