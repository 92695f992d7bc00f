// What check.sh must find. Compiled, never run.
#include <cmath>

float fused(float a, float b, float c) { return __builtin_fmaf(a, b, c); }

double sine(double angle) { return std::sin(angle); }
