# shellcheck shell=sh
# Sourced by the launchers. `use_jdk ROOT` exports JAVA_HOME for a JDK 25, fetching one into ROOT/.jdk if need be.

find_jdk() {
  javac_on_path=$(command -v javac) && javac_on_path=$(readlink -f "$javac_on_path")
  for home in "${JAVA_HOME:-}" "$1/.jdk/lib/jvm" "${javac_on_path%/bin/javac}" /usr/lib/jvm/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/*; do
    if [ -x "$home/bin/javac" ] && grep -qs '^JAVA_VERSION="25' "$home/release"; then
      JAVA_HOME=$home
      export JAVA_HOME
      return 0
    fi
  done
  return 1
}

fetch_jdk() {
  for tool in micromamba mamba conda; do
    if command -v $tool >/dev/null; then
      echo "Fetching JDK 25 into $1/.jdk with $tool" >&2
      $tool create -q -y -p "$1/.jdk" --override-channels -c conda-forge openjdk=25 >&2
      return
    fi
  done
  return 1
}

use_jdk() {
  find_jdk "$1" && return
  fetch_jdk "$1" && find_jdk "$1" && return
  echo "Ringsmith needs JDK 25. Set JAVA_HOME to one, or install micromamba or conda so that it can be fetched." >&2
  exit 2
}
