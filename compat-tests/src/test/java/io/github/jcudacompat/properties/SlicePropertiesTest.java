package io.github.jcudacompat.properties;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.Array;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import jcuda.compat.Device;
import jcuda.compat.Memory;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;

/** A slice of a slice is the same memory as the same part of an array. */
class SlicePropertiesTest {
    private static final int LENGTH = 20_000;

    enum MemoryKind {
        DEVICE,
        PINNED,
        MANAGED
    }

    enum Action {
        WRITE,
        READ,
        CLEAR,
        COPY_FROM_MEMORY
    }

    /** Each cut takes a start and a length, in thousandths of what is left. A negative one or too much is refused. */
    record Step(List<List<Integer>> cuts, Action action) {}

    private static Device gpu;

    @BeforeContainer
    static void open() {
        gpu = Device.open(0);
    }

    @AfterContainer
    static void close() {
        gpu.close();
    }

    @Property(tries = 200, seed = "3")
    void stepsOnSlicesEqualThoseOnAnArray(
            @ForAll("types") Class<?> type, @ForAll MemoryKind kind, @ForAll("steps") List<Step> steps) {
        run(type, kind, steps);
    }

    @Provide
    Arbitrary<Class<?>> types() {
        return Arbitraries.of(
                byte[].class, char[].class, short[].class, int[].class, long[].class, float[].class, double[].class);
    }

    @Provide
    Arbitrary<List<Step>> steps() {
        Arbitrary<Integer> share =
                Arbitraries.oneOf(Arbitraries.integers().between(0, 500), Arbitraries.of(-1, 0, 1000, 1001));
        return Combinators.combine(share.list().ofSize(2).list().ofMaxSize(3), Arbitraries.of(Action.class))
                .as(Step::new)
                .list()
                .ofMaxSize(8);
    }

    private static <A> void run(Class<A> type, MemoryKind kind, List<Step> steps) {
        Random random = new Random(steps.size());
        A model = random(type, LENGTH, random);
        try (Memory<A> whole = switch (kind) {
            case DEVICE -> gpu.allocate(type, LENGTH);
            case PINNED -> gpu.allocatePinned(type, LENGTH);
            case MANAGED -> gpu.allocateManaged(type, LENGTH);
        }) {
            whole.copyFrom(model);
            for (Step step : steps) {
                take(step, whole, model, random);
                assertTrue(Objects.deepEquals(model, whole.toArray()), step.toString());
            }
        }
    }

    private static <A> void take(Step step, Memory<A> whole, A model, Random random) {
        Memory<A> slice = whole;
        int start = 0;
        for (List<Integer> cut : step.cuts()) {
            Memory<A> outer = slice;
            long from = Math.floorDiv(outer.length() * cut.get(0), 1000);
            long count = Math.floorDiv(outer.length() * cut.get(1), 1000);
            if (from < 0 || count < 0 || from + count > outer.length()) {
                assertThrows(IndexOutOfBoundsException.class, () -> outer.slice(from, count));
            } else {
                slice = outer.slice(from, count);
                start += (int) from;
            }
        }
        int length = (int) slice.length();
        A other = random(whole.arrayType(), length + 3, random);
        switch (step.action()) {
            case WRITE -> slice.copyFrom(other, 2);
            case COPY_FROM_MEMORY -> {
                try (Memory<A> source = gpu.upload(other)) {
                    slice.copyFrom(source.slice(2, length));
                }
            }
            case CLEAR -> {
                slice.clear();
                other = whole.arrayType()
                        .cast(Array.newInstance(whole.arrayType().getComponentType(), length + 2));
            }
            default -> slice.copyTo(other, 2);
        }
        // After a read this changes nothing, unless the read was wrong.
        System.arraycopy(other, 2, model, start, length);
    }

    private static <A> A random(Class<A> type, int length, Random random) {
        A array = type.cast(Array.newInstance(type.getComponentType(), length));
        for (int i = 0; i < length; i += 1 + random.nextInt(16)) {
            if (array instanceof char[] letters) {
                letters[i] = (char) random.nextInt();
            } else {
                Array.setByte(array, i, (byte) random.nextInt());
            }
        }
        return array;
    }
}
