# shellcheck shell=bash disable=SC2034
# Sourced by the scripts that test the real programs, whose arguments are pbrain-fivefold and fivefold-tool.
engine=$1
tool=$2
work_directory=$(mktemp -d)
trap 'rm -r "$work_directory"' EXIT
trap 'echo "failed at line $LINENO" >&2' ERR
cd "$work_directory" || exit
