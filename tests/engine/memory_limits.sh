#!/usr/bin/env bash
# The real programs under a limit on address space.
set -euo pipefail
# shellcheck source=tests/engine/script_setup.sh
source "$(dirname "$0")/script_setup.sh"

# Prints the commands for two searched moves, with max_memory set to $1 bytes.
print_commands() {
  printf 'INFO max_memory %s\nINFO thread_num 8\nINFO timeout_turn 600000\nINFO max_node 50000\n' "$1"
  printf 'START 20\nTURN 7,7\nTURN 0,19\n'
}

run_with_limit() {
  (ulimit -v "$1" && exec "${@:2}")
}

minimum_bytes=$(print_commands 1 | "$engine" | sed -n 's/.*at least \([0-9]*\) bytes.*/\1/p' | uniq)
for limit_kib in $((minimum_bytes / 1024 + 1)) 30000 50000 102400; do
  # The engine searches whether or not it is told of the limit.
  for max_memory in $((limit_kib * 1024)) 0; do
    print_commands "$max_memory" | run_with_limit "$limit_kib" "$engine" >replies
    [[ $(grep -c '^MESSAGE depth' replies) == 2 ]]
  done

  # Told of a limit that nothing enforces, it stays below it.
  coproc "$engine"
  engine_pid=$!
  print_commands $((limit_kib * 1024)) >&"${COPROC[1]}"
  for _ in {1..5}; do read -r _ <&"${COPROC[0]}"; done
  peak_kib=$(awk '/^VmPeak/ { print $2 }' "/proc/$engine_pid/status")
  echo END >&"${COPROC[1]}"
  wait "$engine_pid"
  ((peak_kib <= limit_kib))
done

# No thread can start: each would need a stack larger than the limit.
echo b1h8c1m13d1o15e1a1f1 >game.pos
ulimit -S -s 200000
run_with_limit 100000 "$tool" solve h8a1i8o1j8a15 --json | grep -q '"result":"win"'
run_with_limit 100000 "$tool" review game.pos | grep -q 'open three unblocked'
