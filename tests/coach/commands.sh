#!/usr/bin/env bash
# The coach's commands, as a user runs them. The argument is fivefold-tool.
set -euo pipefail
tool=$1
directory=$(mktemp -d)
trap 'rm -r "$directory"' EXIT
cd "$directory"

echo 'H8 H9 I8 I9 J8 A1 K8 G8 L8' >'my game.POS'
"$tool" convert 'my game.POS' --to sgf >game.sgf
"$tool" convert game.sgf --to psq >game.psq
[[ $("$tool" convert game.psq --to pos) == h8h9i8i9j8a1k8g8l8 ]]

echo 't20 a1 a1' >forfeit.pos
[[ $("$tool" convert forfeit.pos --size 20 --to pos 2>notice) == t20a1 ]]
grep -q 'Move 3 is on a stone' notice

echo '(;KM[6.5];B[dd])' >go.sgf
if "$tool" convert go.sgf --to pos >output 2>error; then exit 1; fi
grep -q 'game of Go' error
[[ ! -s output ]]

"$tool" review game.sgf >review.txt
grep -q "It leaves Black's open three unblocked." review.txt
"$tool" review game.sgf --json >review.json
grep -q '"moments":\[{"kind":"[a-z_]*","move":6,"side":"second"' review.json
