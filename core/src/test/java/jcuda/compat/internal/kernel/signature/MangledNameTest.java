package jcuda.compat.internal.kernel.signature;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MangledNameTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            _Z4nonev                    | none                  |
            _Z3addPKfPfS0_i             | add                   | float*, float*, float*, int
            _Z1kPVKdPS_S1_Rj            | k                     | double*, double*, double*, unsigned int*
            _ZL2stf                     | st                    | float
            _Z2f2IfLi3EEvPT_PKS0_S0_    | f2<float, 3>          | float*, float*, float
            _Z1kILb1ELin2EEvv           | k<true, -2>           |
            _ZN4math4fillIxEEvPT_S1_    | math::fill<long long> | long long*, long long
            _ZN1a1b1kENS0_1PEPS1_NS_1QE | a::b::k               | a::b::P, a::b::P*, a::Q
            _Z1kPSt1cIfES_IdEPS2_       | k                     | std::c<float>*, std::c<double>, std::c<double>*
            _Z1kIJifEEvDpPT_            | k<int, float>         | int*, float*
            _Z1kPA4_fPPvPFviEDs         | k                     | float[]*, void**, (int)*, char16_t
            _Z1kI1VIfEEvPNT_4typeES2_   | k<V<float>>           | V<float>::type*, V<float>
            """)
    void symbolGivesNameAndParameters(String symbol, String name, String parameters) {
        MangledName read = MangledName.read(symbol).orElseThrow();

        assertEquals(
                name + "(" + Objects.toString(parameters, "") + ")",
                read.name() + CppType.function(read.parameters()).text());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "add", "_Z", "_Z9add", "_Z3addPii_param_0", "_Z1kS5_", "_Z1kT_", "_Z1kIXLi1EEEvv", "_ZN1aE"})
    void anythingElseGivesNothing(String symbol) {
        assertEquals(Optional.empty(), MangledName.read(symbol));
    }

    @Test
    void namesThatNestOrGrowWithoutBoundGiveNothing() {
        StringBuilder doubling = new StringBuilder("_Z1k1AIiE");
        for (int earlier = 0; earlier < 35; earlier++) {
            String last = "S" + Integer.toString(earlier, 36).toUpperCase(Locale.ROOT) + "_";
            doubling.append("S_I").append(last).append(last).append('E');
        }

        assertEquals(Optional.empty(), MangledName.read(doubling.toString()));
        assertEquals(Optional.empty(), MangledName.read("_Z1k" + "P".repeat(100_000) + "f"));
    }

    @Test
    void variableHasItsNamespacesInItsSymbol() {
        assertEquals(
                List.of("g", "_ZN2ns5countE"),
                List.of(MangledName.ofVariable("g"), MangledName.ofVariable("ns::count")));
    }
}
