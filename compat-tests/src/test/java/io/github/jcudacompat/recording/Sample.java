package io.github.jcudacompat.recording;

import static jcuda.compat.internal.link.Linkers.memory;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.generator.model.Function;
import io.github.jcudacompat.generator.model.Kind;
import io.github.jcudacompat.generator.model.Parameter;
import io.github.jcudacompat.generator.model.Type;
import io.github.jcudacompat.support.Legacy;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.compat.internal.marshal.CStrings;

/**
 * An argument that no other parameter of the call has, and what must become of it.
 *
 * @param inC checks what C received, and writes what C gives back
 * @param afterwards checks what Java got back
 */
record Sample(Object java, LongConsumer inC, Runnable afterwards) {
    private static final Runnable NOTHING = () -> {};
    private static final int HOST_BYTES = 4096;
    private static final ByteBuffer ALLOCATION =
            ByteBuffer.allocateDirect(HOST_BYTES).put(0, (byte) 42);

    static Sample of(Function function, int position, int major) {
        Parameter parameter = function.parameters().get(position);
        Type type = parameter.type();
        Random random = new Random(position);
        long unique = (1L << 40) + 1000L * position;
        if (parameter.isPlain()) {
            return number(function, position, unique);
        }
        if (type.isArray()) {
            return array(parameter, size(function, type.extent()), random);
        }
        return switch (parameter.kind()) {
            case INT, LONG, LONG_SCALAR, FLOAT -> array(parameter, 1, random);
            case STRING ->
                parameter.isOut()
                        ? stringOutput()
                        : new Sample("text", c -> assertEquals("text", CStrings.read(c)), NOTHING);
            case STRUCT -> struct(parameter, new StructImage(type.requireStruct(), major), random);
            case HOST, SCALAR, SOURCE, TARGET -> hostMemory(parameter, random);
            case PINNED -> hostAllocation(size(function, type.extent()));
            case HANDLE -> handle(parameter, Legacy.set(blank(type), "nativePointer", unique), unique);
            default -> handle(parameter, Legacy.at(unique - 8).withByteOffset(8), unique);
        };
    }

    static Object blank(Type type) {
        try {
            return Legacy.blank(Class.forName(type.requireNamed().reflectionName()));
        } catch (ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }

    /** A number that sizes something is small. Any other fills its type, so that a narrowing would show. */
    private static Sample number(Function function, int position, long unique) {
        Parameter parameter = function.parameters().get(position);
        boolean sizes = function.parameters().stream()
                        .anyMatch(other -> other.kind() == Kind.SOURCE || other.kind() == Kind.TARGET)
                || function.parameters().stream()
                        .anyMatch(other -> parameter.name().equals(other.type().extent()));
        long large = parameter.kind() == Kind.INT ? -1_000_000_000 - position : unique;
        long value = sizes ? size(function, parameter.name()) : large;
        return new Sample(
                parameter.kind() == Kind.INT ? (Object) (int) value : (Object) value,
                c -> assertEquals(value, c, parameter.name()),
                NOTHING);
    }

    private static int size(Function function, String name) {
        return 3 + function.parameters().stream().map(Parameter::name).toList().indexOf(name);
    }

    private static Sample handle(Parameter parameter, Object object, long value) {
        return parameter.isOut()
                ? new Sample(
                        object,
                        c -> memory().putLong(c, value + 1),
                        () -> assertEquals(value + 1, Legacy.valueOf(object)))
                : new Sample(object, c -> assertEquals(value, c, parameter.name()), NOTHING);
    }

    private static Sample array(Parameter parameter, int count, Random random) {
        long[] values = random.longs(count).toArray();
        if (parameter.kind() == Kind.HANDLE) {
            Object handles = Array.newInstance(blank(parameter.type()).getClass(), count);
            IntStream.range(0, count)
                    .forEach(i ->
                            Array.set(handles, i, Legacy.set(blank(parameter.type()), "nativePointer", values[i])));
            return new Sample(
                    handles,
                    c -> assertEquals(
                            LongBuffer.wrap(values),
                            Recorder.bytesAt(c, 8 * count).asLongBuffer()),
                    NOTHING);
        }
        int[] ints = random.ints(count).toArray();
        if (!parameter.isOut()) {
            return new Sample(
                    ints,
                    c -> assertEquals(
                            IntBuffer.wrap(ints), Recorder.bytesAt(c, 4 * count).asIntBuffer()),
                    NOTHING);
        }
        // One element more than needed, which must stay zero.
        if (parameter.kind() == Kind.LONG || parameter.kind() == Kind.LONG_SCALAR) {
            long[] result = new long[2];
            return new Sample(
                    result,
                    c -> memory().putLong(c, values[0]),
                    () -> assertArrayEquals(Arrays.copyOf(values, 2), result));
        }
        if (parameter.kind() == Kind.FLOAT) {
            float[] result = new float[2];
            return new Sample(
                    result, c -> memory().putFloat(c, 1.5f), () -> assertArrayEquals(new float[] {1.5f, 0}, result));
        }
        int[] result = new int[count + 1];
        return new Sample(
                result,
                c -> Recorder.bytesAt(c, 4 * count).asIntBuffer().put(ints),
                () -> assertArrayEquals(Arrays.copyOf(ints, count + 1), result));
    }

    private static Sample stringOutput() {
        String[] result = new String[1];
        return new Sample(
                result, c -> Recorder.bytesAt(c, 3).put(new byte[] {'o', 'k', 0}), () -> assertEquals("ok", result[0]));
    }

    private static Sample struct(Parameter parameter, StructImage image, Random random) {
        Object value = image.randomise(blank(parameter.type()), random);
        int bytes = image.struct().bytes();
        if (!parameter.isOut()) {
            return new Sample(
                    value, c -> assertEquals(image.of(value), Recorder.bytesAt(c, bytes), parameter.name()), NOTHING);
        }
        Object result = blank(parameter.type());
        return new Sample(
                result,
                c -> Recorder.bytesAt(c, bytes).put(image.of(value)),
                () -> assertEquals(image.of(value), image.of(result), parameter.name()));
    }

    /** Checks as many bytes as the table gives by number, and else the first. */
    private static Sample hostMemory(Parameter parameter, Random random) {
        String extent = String.valueOf(parameter.type().extent());
        int count = extent.matches("[\\d *]+")
                ? Stream.of(extent.split(" \\* ")).mapToInt(Integer::parseInt).reduce(1, (a, b) -> a * b)
                : 1;
        byte[] array = new byte[HOST_BYTES];
        byte[] reply = new byte[count];
        random.nextBytes(array);
        random.nextBytes(reply);
        boolean written = parameter.isOut() || parameter.kind() == Kind.TARGET;
        LongConsumer inC = c -> {
            if (parameter.kind() != Kind.TARGET) {
                assertEquals(ByteBuffer.wrap(array, 8, count), Recorder.bytesAt(c, count), parameter.name());
            }
            Recorder.bytesAt(c, count).put(reply);
        };
        return new Sample(
                Pointer.to(array).withByteOffset(8),
                inC,
                () -> assertEquals(written, Arrays.equals(reply, 0, count, array, 8, 8 + count), parameter.name()));
    }

    private static Sample hostAllocation(int bytes) {
        Pointer result = new Pointer();
        return new Sample(result, c -> memory().putLong(c, memory().addressOf(ALLOCATION)), () -> {
            assertEquals(memory().addressOf(ALLOCATION), Legacy.valueOf(result));
            assertEquals(ALLOCATION.slice(0, bytes), result.getByteBuffer());
        });
    }
}
