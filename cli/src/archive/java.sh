# shellcheck shell=sh
# Sourced by the launchers. `find_java VERSION TOOL` sets java_home to a Java of that version or later that has the tool.

find_java() {
  on_path=$(command -v java) && on_path=$(readlink -f "$on_path")
  for java_home in "${JAVA_HOME:-}" "${on_path%/bin/java}" /usr/lib/jvm/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/*; do
    if [ -x "$java_home/bin/$2" ] && [ -f "$java_home/release" ]; then
      version=$(sed -n 's/^JAVA_VERSION="\([0-9]*\).*/\1/p' "$java_home/release")
      [ "${version:-0}" -lt "$1" ] || return 0
    fi
  done
  return 1
}
