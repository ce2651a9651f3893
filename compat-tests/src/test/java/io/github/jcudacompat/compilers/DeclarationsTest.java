package io.github.jcudacompat.compilers;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.Finished;
import io.github.jcudacompat.kit.Project;
import java.util.List;
import java.util.Map;
import jcuda.compat.internal.facade.Compilation;
import jcuda.compat.internal.facade.Symbols;
import jcuda.compat.internal.kernel.signature.DeclaredType;
import org.junit.jupiter.api.Test;

/** What the facade learns from a real NVRTC. That runs in a process of its own, which has chosen no other CUDA. */
class DeclarationsTest {
    private static final String SOURCE = """
            #include <cuda_fp16.h>
            #include <cuda/std/cstdint>
            typedef float real;
            namespace ns {
            __constant__ double table[2][3];
            template <class T> __global__ void fill(T* out, T value) { *out = value; }
            }
            extern "C" __global__ void plain(const real* __restrict__ x, __half* h, cuda::std::uint32_t n) {}
            extern "C" __global__ void unlisted(double* x, bool b) {}
            __global__ void twice(int* x) {}
            __global__ void twice(float* x) {} // The source ends in a comment.""";

    public static void main(String[] args) {
        String picked = "(void (*)(float*)) twice";
        Compilation source = new Compilation(SOURCE, List.of(), 80);
        Symbols symbols = Symbols.of(source, source.compile(List.of("plain", "ns::fill<short>", picked, "ns::table")));
        for (String name : List.of("plain", "ns::fill<short>", picked, "unlisted", "absent")) {
            String symbol = symbols.ofKernel(name).get(0);
            System.out.println(symbol + " "
                    + symbols.parametersOf(name, symbol)
                            .map(types -> types.stream()
                                    .map(DeclaredType::text)
                                    .toList()
                                    .toString())
                            .orElse("unknown"));
        }
        System.out.println(symbols.ofKernel("twice"));
        System.out.println(symbols.ofVariable("ns::table") + " "
                + symbols.pointerTo("ns::table").text());
        Compilation old = new Compilation("extern \"C\" __global__ void k(int i) {}", List.of("-std=c++03"), 80);
        System.out.println(old.compile(List.of("k")).declarations().get("k").symbol());
    }

    @Test
    void typesOfKernelsAndVariablesAreReadAndTheToolkitsHeadersFound() {
        String output = Finished.java(
                        Map.of("JCUDA_HOME", Project.cuda("12.6").toString()), DeclarationsTest.class.getName())
                .requireSuccess();

        assertEquals("""
                plain [float*, __half*, unsigned int]
                _ZN2ns4fillIsEEvPT_S1_ [short*, short]
                _Z5twicePf [float*]
                unlisted [double*, bool]
                absent unknown
                [_Z5twicePf, _Z5twicePi]
                _ZN2ns5tableE double[][]*
                k
                """, output);
    }
}
