# Sourced by the Spark scripts. It makes a Spark of Maven's jars, on loopback, and leaves the caller in a new folder.
# It takes the job's jar and a folder of Spark's jars. Without them, Maven builds the one and fetches the others.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
declare -A running=()
finish() {
  local status=$?
  kill "${running[@]}" 2>/dev/null || true
  wait
  if ((status == 0)); then rm -rf "$work"; else echo "The logs are in $work." >&2; fi
}
trap finish EXIT
fail() { echo "FAILED: $*" >&2; exit 1; }

if (($# == 0)); then
  (cd "$root" && mvn -B -q -Dquick -Dmaven.test.skip -pl spark -am package \
    org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies -DincludeScope=provided)
  set -- "$root/spark/target/filtersmith-spark.jar" "$root/spark/target/dependency"
fi
jar=$(realpath "$1")
export SPARK_HOME=$work/spark SPARK_SCALA_VERSION=2.13 SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_HOSTNAME=localhost SPARK_LOCAL_DIRS=$work/scratch
mkdir -p "$SPARK_HOME" "$work/photos"
touch "$SPARK_HOME/RELEASE"
ln -s "$(realpath "$2")" "$SPARK_HOME/jars"
cd "$work"

# Becomes the JVM, so that a job's id is that of its process.
spark() {
  local opens=({java.io,java.lang,java.lang.invoke,java.net,java.nio,java.util,java.util.concurrent,sun.nio.ch}=ALL-UNNAMED)
  exec java "${opens[@]/#/--add-opens=java.base/}" -cp "$SPARK_HOME/jars/*" "$@"
}
filtersmith() { java -XX:+UseSerialGC -cp "$jar" filtersmith.cli.Main "$@" --device cpu; }
