#!/usr/bin/env bash
# Checks which files the desktop entry claims, in a private MIME database. $1 is the assets/linux directory.
set -euo pipefail

assets_directory=$1
XDG_DATA_HOME=$(mktemp -d)
export XDG_DATA_HOME
trap 'rm -r "$XDG_DATA_HOME"' EXIT
mkdir -p "$XDG_DATA_HOME/mime/packages"
cp "$assets_directory/org.fivefold.Fivefold.mime.xml" "$XDG_DATA_HOME/mime/packages/"
update-mime-database "$XDG_DATA_HOME/mime"

check_file() {
  local path=$XDG_DATA_HOME/$1 content=$2 expected=$3 actual=unclaimed mime_type
  echo "$content" >"$path"
  mime_type=$(gio info --attributes=standard::content-type "$path" | sed -n 's/.*standard::content-type: //p')
  if grep -q "^MimeType=.*$mime_type;" "$assets_directory/fivefold.desktop"; then
    actual=claimed
  fi
  if [[ $actual != "$expected" ]]; then
    echo "$1 has type $mime_type and is $actual, expected $expected" >&2
    return 1
  fi
}

check_file gomoku.sgf '(;FF[4]GM[4]SZ[15];B[hh])' claimed
check_file gomoku.psq 'Piskvorky 15x15, 0:0, 0' claimed
check_file go.sgf '(;FF[4]GM[1]SZ[19];B[pd])' unclaimed
check_file go_without_magic.sgf '(;GM[1]FF[4]SZ[19];B[pd])' unclaimed
