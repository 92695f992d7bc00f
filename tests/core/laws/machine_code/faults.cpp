// What check.sh must find. Compiled, never run.
#include <cmath>

#if defined(__wasm__)
using Floats [[gnu::vector_size(16)]] = float;
Floats fused(Floats a, Floats b, Floats c) { return __builtin_wasm_relaxed_madd_f32x4(a, b, c); }
#else
float fused(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
#endif

double sine(double angle) { return std::sin(angle); }
