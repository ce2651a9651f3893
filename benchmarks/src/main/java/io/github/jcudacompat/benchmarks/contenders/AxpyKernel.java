package io.github.jcudacompat.benchmarks.contenders;

/** {@code axpy(int n, float a, float *x, float *y)} for a single block. It is PTX, so nobody needs a compiler. */
final class AxpyKernel {
    static final String NAME = "axpy";

    static final String PTX = """
            .version 7.0
            .target sm_75
            .address_size 64

            .visible .entry axpy(.param .u32 n, .param .f32 a, .param .u64 x, .param .u64 y)
            {
                .reg .pred outside;
                .reg .u32 i, count;
                .reg .f32 factor, addend, sum;
                .reg .u64 from, to;

                mov.u32 i, %tid.x;
                ld.param.u32 count, [n];
                setp.ge.u32 outside, i, count;
                @outside ret;
                ld.param.f32 factor, [a];
                ld.param.u64 from, [x];
                ld.param.u64 to, [y];
                mad.wide.u32 from, i, 4, from;
                mad.wide.u32 to, i, 4, to;
                ld.f32 addend, [from];
                ld.f32 sum, [to];
                fma.rn.f32 sum, factor, addend, sum;
                st.f32 [to], sum;
                ret;
            }
            """;

    private AxpyKernel() {}
}
