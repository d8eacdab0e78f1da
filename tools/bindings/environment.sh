# shellcheck shell=bash
# Sourced by the scripts beside it, with the build as their one argument: finds Python and .NET 8.

fail() {
  echo "$0: $1" >&2
  exit 2
}

(($# == 1)) || fail "give one argument: the build directory"
[[ -f $1/lib/liblandweave.so && -x $1/bin/landweave ]] || fail "$1 holds no built Landweave; run tools/dev build"
build=$(cd "$1" && pwd)
bindings=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
work=$build/bindings
mkdir -p "$work"
export PATH=$build/bin:$PATH LANDWEAVE_LIBRARY=$build/lib/liblandweave.so PYTHONDONTWRITEBYTECODE=1

# Debian's NumPy belongs to this one, which may not be the python3 on the PATH.
python=/usr/bin/python3
"$python" -c 'import numpy' 2>/dev/null || fail "install the Debian packages in tools/packages/bindings"

export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_LTTNG=0
export DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
if ! command -v dotnet >/dev/null; then
  prefix=${XDG_CACHE_HOME:-$HOME/.cache}/landweave/dotnet-8
  if [[ ! -x $prefix/lib/dotnet/dotnet ]]; then
    command -v micromamba >/dev/null || fail "the C# binding needs the .NET 8 SDK: put dotnet, or micromamba, on the PATH"
    echo "installing the .NET 8 SDK in $prefix" >&2
    micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge dotnet-sdk=8 >&2
  fi
  export DOTNET_ROOT=$prefix/lib/dotnet PATH=$prefix/lib/dotnet:$PATH
fi

# Builds every C# project, with warnings as errors, and leaves no server running.
build_csharp() {
  dotnet build "$bindings/csharp/All.proj" --configuration Release --artifacts-path "$work/csharp" \
    --disable-build-servers --verbosity quiet -warnaserror -maxcpucount:1 >&2
}

csharp_program() {
  echo "$work/csharp/bin/$1/release/$1.dll"
}

# run_csharp PROJECT [ARGUMENT...]
run_csharp() {
  dotnet "$(csharp_program "$1")" "${@:2}"
}
