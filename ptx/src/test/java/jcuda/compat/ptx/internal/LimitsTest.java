package jcuda.compat.ptx.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jcuda.compat.ptx.internal.source.PtxException;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Text that is too large or too deep is refused with a log. What is only long overflows neither stack nor method. */
class LimitsTest {
    private static final String HEADER = ".version 7.8 .target sm_75 .address_size 64\n";

    /** More than a method has room for, and deeper than a stack would let the compiler recurse. */
    private static final int MANY = 20_000;

    @Test
    void theTextHasALimit() {
        String atTheLimit = HEADER + " ".repeat(PtxModule.MAX_CHARS - HEADER.length());

        assertEquals(0, WholeCompilation.of(atTheLimit));
        assertRefused("more than 64 MiB", atTheLimit + " ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %s                     | {      | ret; | }
            mov.u32 %%r0, %s;      | (      | 1    | )
            mov.u32 %%r0, %s;      | -      | 1    | ''
            mov.u32 %%r0, %s;      | (.s64) | 1    | ''
            mov.u32 %%r0, %s;      | 1 ?    | 1    | : 0
            mov.u32 %%r0, %s;      | 0 ? 1: | 1    | ''
            .global .u32 x[] = %s; | {      | 1    | }
            """)
    void nestingHasALimit(String statement, String opening, String middle, String closing) {
        IntFunction<String> nested =
                depth -> kernel(statement.formatted(opening.repeat(depth) + middle + closing.repeat(depth)));

        assertEquals(1, WholeCompilation.of(nested.apply(99)));
        assertRefused("nested more than 100 deep", nested.apply(100));
        assertRefused("nested more than 100 deep", nested.apply(MANY));
    }

    @Test
    void soHasThatOfOperands() {
        assertRefused("nested more than 100 deep", kernel("ld.u32 %r0, " + "[{".repeat(MANY)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            .shared .b8 x[49153]; mov.u32 %r0, x;            | more than 48 KiB of static shared memory
            .local .b8 x[1048577]; mov.u32 %r0, x;           | more than 1 MiB of local memory
            .global .b64 x[0x100000000][0x100000000];        | an array has more than
            .global .b8 x[-1];                               | an array has more than
            .global .b8 x[2][0x40000000] = {{1}, {2}};       | the initial values have more than 256 MiB
            .global .align 0x200000 .b8 x;                   | the alignment is 2097152, and the limit is
            .reg .b32 %q<0x80000000>;                        | the number of registers is 2147483648
            mov.u64 %rd0, 18446744073709551616;              | a number of at most 64 bits
            """)
    void sizesHaveLimits(String statements, String problem) {
        assertRefused(problem, kernel(statements));
    }

    @Test
    void parametersHaveALimit() {
        assertEquals(1, WholeCompilation.of(HEADER + ".entry k(.param .b8 x[32764]) {}"));
        assertRefused("at most 32764 bytes", HEADER + ".entry k(.param .b8 x[32765]) {}");
    }

    static Stream<Named<String>> longBodies() {
        String chain = each(MANY, i -> "add.u64 %rd" + (i + 1) + ", %rd" + i + ", 4;");
        return Stream.of(
                Named.of("a sum", "mov.u32 %r0, " + "1 + ".repeat(MANY) + "1;"),
                Named.of("a chain of addresses", chain + "bar.sync 0; st.u32 [%rd" + MANY + "], 1;"),
                Named.of(
                        "a chain of jumps",
                        "bra L" + MANY + "; L0: ret;" + each(MANY, i -> "L" + (i + 1) + ": bra L" + i + ";")),
                Named.of("a table of jumps", "t: .branchtargets " + "L,".repeat(MANY) + "L; brx.idx %r0, t; L:"),
                Named.of(
                        "registers across a barrier",
                        each(2000, i -> "ld.u32 %r" + i + ", [%rd0];") + "bar.sync 0;"
                                + each(2000, i -> "st.u32 [%rd0], %r" + i + ";")));
    }

    @ParameterizedTest
    @MethodSource("longBodies")
    void whatIsOnlyLongCompiles(String body) {
        assertEquals(1, WholeCompilation.of(kernel(body)));
    }

    private static String each(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n"));
    }

    private static String kernel(String body) {
        return HEADER + ".entry k(.param .u64 out) { .reg .b32 %r<1000000>; .reg .b64 %rd<1000000>;\n"
                + "ld.param.u64 %rd0, [out];\n" + body + "\n}";
    }

    private static void assertRefused(String problem, String ptx) {
        PtxException refusal = assertThrows(PtxException.class, () -> PtxModule.link(ptx));

        assertEquals(PtxException.Reason.INVALID_PTX, refusal.reason());
        assertTrue(refusal.getMessage().contains(problem), refusal.getMessage());
    }
}
