#!/usr/bin/env bash
# Looks in compiled code for what would give other bits, or a crash, on another machine.
#
# Usage: check.sh instructions|libm|exports FILE...
# Exits with 1 if it finds something, and with 77 if the check does not apply here.
set -euo pipefail

skip() {
  echo "skipped: $1"
  exit 77
}

check=$1
shift
nm=${NM:-nm}
objdump=${OBJDUMP:-objdump}
for tool in "$nm" "$objdump"; do
  command -v "$tool" >/dev/null || skip "needs nm and objdump"
done
[[ $("$objdump" -h "$1") =~ format\ (elf64-x86-64|elf64-littleaarch64|pe-(bigobj-)?x86-64|wasm) ]] ||
  skip "knows only ELF for x86-64 and ARM64, Windows on x86-64, and WebAssembly"

case $check in
  instructions)
    # GNU's objdump takes minutes over the many sections of unoptimised code, so they are joined.
    linker=${objdump%objdump}ld
    if [[ ${BASH_REMATCH[1]} == elf* && $objdump != *llvm* ]] && command -v "$linker" >/dev/null; then
      scratch=$(mktemp -d)
      trap 'rm -r "$scratch"' EXIT
      echo 'SECTIONS { .text : { *(.text*) } }' >"$scratch/script"
      "$linker" -r --force-group-allocation -T "$scratch/script" --whole-archive "$@" -o "$scratch/all.o"
      set -- "$scratch/all.o"
    fi
    listing=$("$objdump" -d --no-show-raw-insn "$@")
    fused='v?fn?m(add|sub)[a-z0-9]*|fn?ml[as]l?2?|fn?m(ad|sb)|fcmla|frecps|frsqrts'
    estimates='v?(rcp|rsqrt)[0-9]*[ps][sd]|frecpe|frsqrte'
    # WebAssembly leaves the results of these to the machine, and has no other that fuses.
    # The disassembler does not know them all.
    relaxed='[a-z0-9]+\.relaxed_[a-z0-9_]+|<unknown>'
    found=$(grep -E ":[[:space:]]+($fused|$estimates|$relaxed)([[:space:].]|$)" <<<"$listing" || true)
    ;;
  libm)
    # Square roots, rounding and scaling are exact, and so the same everywhere.
    listing=$("$nm" -u "$@")
    varying='a?(sin|cos|tan)h?|atan2|sincos|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot'
    varying+='|erfc?|[lt]gamma|fmin|fmax|fma'
    found=$(grep -E " (__imp)?_*($varying)[fl]?(_finite)?(@.*)?$" <<<"$listing" || true)
    ;;
  exports)
    # Of an inline function that baseline code has too, the linker may keep the AVX2 copy. Data is
    # harmless, and clang's call to terminate has no vector instruction.
    listing=$("$nm" -C -g --defined-only "$@")
    found=$(grep -E '^[0-9a-f]+ [TWi] ' <<<"$listing" |
      grep -vE 'reprise::avx(2|2_contacts|512)::|__clang_call_terminate' || true)
    ;;
esac

if [[ -z $listing ]]; then
  echo "there was nothing to look at"
  exit 1
fi
if [[ -n $found ]]; then
  echo "forbidden:"
  echo "$found"
  exit 1
fi
