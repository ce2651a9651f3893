package io.github.jcudacompat.mocked;

import static io.github.jcudacompat.kit.Refusals.assertRefused;
import static jcuda.compat.internal.link.Linkers.memory;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.ArgumentMatchers.anyLong;
import static org.mockito.Mockito.when;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jcuda.compat.Kernel;
import jcuda.compat.Launch;
import jcuda.compat.Memory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What reaches a kernel of one parameter, whose type its symbol or its PTX tells. This driver tells no sizes. */
class KernelArgumentTest extends MockedDevice {
    private final List<List<Integer>> shapes = new ArrayList<>();
    private long bits;

    @BeforeEach
    void recordLaunches() {
        when(driver.cuLaunchKernel(
                        anyLong(), anyInt(), anyInt(), anyInt(), anyInt(), anyInt(), anyInt(), anyInt(), anyLong(),
                        anyLong(), anyLong()))
                .then(call -> {
                    shapes.add(IntStream.rangeClosed(1, 6)
                            .mapToObj(call::<Integer>getArgument)
                            .toList());
                    bits = memory().getLong(memory().getLong(call.getArgument(9)));
                    return 0;
                });
    }

    @ParameterizedTest
    @CsvSource({
        "f,    int,    2,     40000000",
        "f,    long,   -2,    c0000000",
        "f,    char,   65535, 477fff00",
        "d,    int,    2,     4000000000000000",
        "d,    float,  0.5,   3fe0000000000000",
        "x,    int,    -2,    fffffffffffffffe",
        "x,    char,   65535, ffff",
        "Pf,   long,   4096,  1000",
        "4Mode, int,   3,     3",
        ".f32, int,    2,     40000000",
        ".f64, float,  0.5,   3fe0000000000000",
        ".u64, int,    7,     7",
        ".b32, float,  2,     40000000"
    })
    void numbersWidenAsInJava(String declared, String type, String value, String expected) {
        launch(declared, number(type, value));

        assertEquals(expected, Long.toHexString(expected.length() <= 8 ? bits & 0xFFFF_FFFFL : bits));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            i                  | float  | is declared as int, but is a Float
            x                  | double | is declared as long long, but is a Double
            f                  | double | must have 4 bytes, but is a Double of 8. It is declared as float
            i                  | long   | must have 4 bytes, but is a Long of 8
            b                  | int    | must have 1 bytes
            Pf                 | int    | must have 8 bytes
            Pd                 | double | is declared as double*, but is a Double
            4Mode              | float  | is declared as Mode
            .u32               | float  | is declared as .u32, but is a Float
            .u64 .ptr .align 1 | int    | must have 8 bytes
            """)
    void numbersThatWouldBeMisreadAreRefused(String declared, String type, String words) {
        assertRefused(IllegalArgumentException.class, words, () -> launch(declared, number(type, "1")));
        assertEquals(List.of(), shapes);
    }

    @ParameterizedTest
    @CsvSource({
        "PKf,            byte float",
        "P6float4,       byte float",
        "PA3_d,          byte double",
        "PSt7complexIdE, byte double",
        "Pj,             byte int",
        "Ps,             byte char short",
        "PPf,            byte long",
        "P6__half,       byte char short int long",
        "P6uchar4,       byte char short int long",
        "Pv,             byte char short int long float double",
        "Ph,             byte char short int long float double",
        "P8Particle,     byte char short int long float double",
        ".u64,           byte char short int long float double",
        "d,              ''"
    })
    void pointerTakesMemoryOfItsElements(String declared, String accepted) {
        List<String> launched = new ArrayList<>();
        for (Class<?> type : List.of(
                byte[].class, char[].class, short[].class, int[].class, long[].class, float[].class, double[].class)) {
            Memory<?> memory = gpu.allocate(type, 4);
            try {
                launch(declared, memory);
                assertEquals(memory.address(), bits);
                launched.add(type.getComponentType().getName());
            } catch (IllegalArgumentException refusal) {
                assertTrue(refusal.getMessage().contains("is declared as"), refusal::getMessage);
            }
        }

        assertEquals(accepted, String.join(" ", launched));
    }

    @Test
    void untypedArgumentsStayPossible() {
        Memory<double[]> doubles = gpu.allocate(double[].class, 4);
        ByteBuffer raw = ByteBuffer.allocate(4).order(ByteOrder.nativeOrder()).putInt(0, 2);

        launch("Pf", doubles.toLegacy());
        assertEquals(doubles.address(), bits);
        launch("f", raw);
        assertEquals(2, (int) bits);
        assertRefused(IllegalArgumentException.class, "is BIG_ENDIAN", () -> launch("4Pair", ByteBuffer.allocate(8)));
        assertRefused(IllegalArgumentException.class, "has gaps", () -> launch("Pd", doubles.slice(0, 2, 2)));
    }

    @Test
    void ptxIsReadPastItsCommentsAndDroppedWhereItIsAmbiguous() {
        gpu.load(".entry other()\n{}\n.visible .entry k(\r\n\t.param .f32 a // first, .u64\r\n)\r\n{}", "k")
                .launch(Launch.of(1, 1), 2);
        assertEquals(2, Float.intBitsToFloat((int) bits));

        gpu.load("/* .entry k(.param .f32 a) */ .entry k(.param .u32 a) {}", "k")
                .launch(Launch.of(1, 1), 2);
        assertEquals(2, (int) bits);
    }

    @Test
    void coveringLaunchCoversWithAnyBlock() {
        when(driver.cuOccupancyMaxPotentialBlockSize(anyLong(), anyLong(), anyLong(), anyLong(), anyLong(), anyInt()))
                .then(writing(1, 0, 768));
        Kernel kernel = gpu.load("", "k");

        Stream.of(
                        Launch.covering(1000).withBlock(64, 1, 1),
                        Launch.covering(100, 20),
                        Launch.covering(33, 5, 3),
                        Launch.covering(100, 20).withBlock(10, 7, 1),
                        Launch.covering(1000).withGrid(2, 1, 1).withBlock(64, 1, 1),
                        Launch.covering(1000).withBlockByOccupancy(),
                        Launch.covering(100, 50).withBlockByOccupancy(),
                        Launch.covering(100, 4, 50).withBlockByOccupancy(),
                        Launch.covering(100, 0).withBlockByOccupancy())
                .forEach(launch -> kernel.launch(launch, 1));

        assertEquals(
                List.of(
                        List.of(16, 1, 1, 64, 1, 1),
                        List.of(4, 3, 1, 32, 8, 1),
                        List.of(2, 2, 2, 32, 4, 2),
                        List.of(10, 3, 1, 10, 7, 1),
                        List.of(2, 1, 1, 64, 1, 1),
                        List.of(2, 1, 1, 768, 1, 1),
                        List.of(4, 3, 1, 32, 24, 1),
                        List.of(4, 1, 9, 32, 4, 6)),
                shapes);
        assertRefused(
                IllegalArgumentException.class,
                "in blocks of 0",
                () -> Launch.covering(1).withBlock(0, 1, 1));
        assertRefused(
                IllegalStateException.class, "covering", () -> Launch.of(1, 1).withBlockByOccupancy());
    }

    /** The type is mangled, or that of a {@code .param}. */
    private void launch(String declared, Object argument) {
        Kernel kernel = declared.startsWith(".")
                ? gpu.load(".entry k(.param " + declared + " a) {}", "k")
                : gpu.load(".entry _Z1k" + declared + "(.param .b8 a[8]) {}", "k");
        kernel.launch(Launch.of(1, 1), argument);
    }

    private static Object number(String type, String value) {
        return switch (type) {
            case "int" -> Integer.valueOf(value);
            case "long" -> Long.valueOf(value);
            case "char" -> Character.valueOf((char) Integer.parseInt(value));
            case "float" -> Float.valueOf(value);
            default -> Double.valueOf(value);
        };
    }
}
