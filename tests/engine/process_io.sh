#!/usr/bin/env bash
# END, piped input and failed writes in the real programs.
set -euo pipefail
# shellcheck source=tests/engine/script_setup.sh
source "$(dirname "$0")/script_setup.sh"

# Piped commands are all answered, with or without END, and the search reaches its node limit.
for last_line in END ''; do
  printf 'INFO max_node 20000\nSTART 15\nTURN 7,7\n%s\n' "$last_line" >commands
  "$engine" <commands >replies
  grep -q ' nodes 20000 ' replies
  tail -n 1 replies | grep -Eq '^[0-9]+,[0-9]+$'
done

# END interrupts a turn of 24 hours while standard input stays open, and no move follows it.
mkfifo input output
timeout 120 "$engine" <input >output &
engine_pid=$!
exec 3>input 4<output
printf 'INFO timeout_turn 86400000\nINFO thread_num 2\nSTART 15\nTURN 7,7\nABOUT\n' >commands
cat commands >&3
read -r reply <&4
[[ $reply == OK ]]
sleep 1
echo END >&3
wait "$engine_pid"
[[ -z $(cat <&4) ]]
exec 3>&- 4<&-

expect_write_failure() {
  local exit_status=0
  timeout 120 "$@" >/dev/full 2>message || exit_status=$?
  [[ $exit_status == 1 ]] && grep -q 'No space left on device' message
}

echo h8i9 >game.pos
expect_write_failure "$tool" solve h8 --time-ms 1 --json
expect_write_failure "$tool" solve h8 --time-ms 1
expect_write_failure "$tool" openings --count 1
expect_write_failure "$tool" convert game.pos --to sgf
expect_write_failure "$tool" --help
expect_write_failure "$engine" --version
# The engine exits although its input stays open.
exec 3<>input
echo ABOUT >&3
expect_write_failure "$engine" <&3
