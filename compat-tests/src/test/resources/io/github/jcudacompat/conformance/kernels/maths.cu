// Each kernel applies a function of CUDA's library in both precisions. See KernelMathsConformanceTest.
#define APPLY(name, ...) \
    extern "C" __global__ void apply_##name(double* out, const double* in) { \
        int i = threadIdx.x; \
        { double x = in[2 * i], y = in[2 * i + 1]; out[2 * i] = name(__VA_ARGS__); } \
        { float x = in[2 * i], y = in[2 * i + 1]; out[2 * i + 1] = name##f(__VA_ARGS__); } \
    }

APPLY(sin, x)
APPLY(cos, x)
APPLY(tan, x)
APPLY(asin, x)
APPLY(atan2, x, y)
APPLY(sinh, x)
APPLY(tanh, x)
APPLY(exp, x)
APPLY(expm1, x)
APPLY(log, x)
APPLY(log10, x)
APPLY(log1p, x)
APPLY(pow, x, y)
APPLY(cbrt, x)
APPLY(rsqrt, x)
APPLY(hypot, x, y)
APPLY(fmod, x, y)
APPLY(remainder, x, y)
APPLY(erf, x)
APPLY(tgamma, x)
APPLY(lgamma, x)
