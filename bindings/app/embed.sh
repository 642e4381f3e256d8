#!/bin/sh
# Usage: embed.sh TABLE FILE...
# Prints a C file that holds the files, as a table of the kind that scripts.h describes.
set -eu
table=$1
shift

echo '#include "bindings/host/scripts.h"'
number=0
for file; do
  number=$((number + 1))
  echo "static const unsigned char text$number[] = {"
  od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
  echo '};'
done

echo "const Script ${table}[] = {"
number=0
for file; do
  number=$((number + 1))
  path=${file#scripts/}
  module=$(echo "${path%.lua}" | sed 's,/init$,,; s,/,.,g')
  echo "{\"$module\", \"$path\", text$number, sizeof text$number},"
done
echo '{NULL, NULL, NULL, 0}};'
