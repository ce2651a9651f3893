package io.github.jcudacompat.kit.recording;

import static jcuda.compat.internal.link.Linkers.memory;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.generator.model.Function;
import io.github.jcudacompat.generator.model.Kind;
import io.github.jcudacompat.generator.model.Parameter;
import io.github.jcudacompat.generator.model.Type;
import io.github.jcudacompat.kit.Legacy;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.compat.internal.link.CStrings;
import jcuda.cuComplex;
import jcuda.cuDoubleComplex;

/**
 * An argument that no other parameter of the call has, and what must become of it.
 *
 * @param inC checks what C received, and writes what C gives back
 * @param afterwards checks what Java got back
 */
public record Sample(Object java, LongConsumer inC, Runnable afterwards) {
    /** The size of an array that no number and no parameter sizes. */
    public static final int ANY_SIZE = 2;

    static final ByteBuffer C_STRING = ByteBuffer.allocateDirect(3).put(0, new byte[] {'o', 'k'});

    private static final Runnable NOTHING = () -> {};
    private static final int HOST_BYTES = 4096;
    private static final ByteBuffer ALLOCATION =
            ByteBuffer.allocateDirect(HOST_BYTES).put(0, (byte) 42);

    /** Gives sizes whose product does not overflow. */
    @SuppressWarnings("serial")
    private static final class Modest extends Random {
        Modest(long seed) {
            super(seed);
        }

        @Override
        public long nextLong() {
            return nextInt(1 << 20);
        }
    }

    static Sample of(Function function, int position, int major) {
        Parameter parameter = function.parameters().get(position);
        Type type = parameter.type();
        boolean checked = function.check() != null || function.name().contains("Memcpy");
        Random random = checked ? new Modest(position) : new Random(position);
        long unique = (1L << 40) + 1000L * position;
        if (parameter.isPrimitive()) {
            return number(function, position, unique);
        }
        if (type.isArray()) {
            return array(parameter, size(function, type.extent()), major, random);
        }
        return switch (parameter.kind()) {
            case INT, LONG, LONG_SCALAR, FLOAT, DOUBLE -> numbers(parameter, 1, random);
            case COMPLEX, DOUBLE_COMPLEX -> complex(parameter.kind(), position);
            case STRING ->
                parameter.isOut()
                        ? stringOutput(type)
                        : new Sample("text", c -> assertEquals("text", CStrings.read(c)), NOTHING);
            case STRUCT -> struct(parameter, new StructImage(type.requireStruct(), major), random);
            case HOST, SCALAR, SOURCE, TARGET ->
                type.named() == null
                        ? hostMemory(parameter, random)
                        : new Sample(pointer(type, unique), c -> assertEquals(unique, c), NOTHING);
            case ARGUMENTS ->
                new Sample(
                        Pointer.to(Pointer.to(new int[] {7})),
                        c -> assertEquals(7, memory().getInt(memory().getLong(c))),
                        NOTHING);
            case PACKED -> new Sample(new Pointer(), c -> assertEquals(0, c), NOTHING);
            case PINNED -> hostAllocation(size(function, type.extent()));
            case HANDLE -> handle(parameter, Legacy.withHandle(blank(type), unique), unique);
            case ORDINAL -> handle(parameter, Legacy.withHandle(blank(type), -9 - position), -9 - position);
            default -> handle(parameter, pointer(type, unique), unique);
        };
    }

    /** A pointer to the address, part of which is its offset. */
    static Pointer pointer(Type type, long address) {
        return Legacy.withHandle(type.named() == null ? new Pointer() : (Pointer) blank(type), address - 8)
                .withByteOffset(8);
    }

    static Object blank(Type type) {
        try {
            return Legacy.blank(Class.forName(type.requireNamed().reflectionName()));
        } catch (ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }

    /** A number that is a size or is checked is small. Any other fills its type, so that a narrowing would show. */
    private static Sample number(Function function, int position, long unique) {
        Parameter parameter = function.parameters().get(position);
        boolean sizes = function.check() != null
                || function.parameters().stream()
                        .anyMatch(other -> other.kind() == Kind.SOURCE || other.kind() == Kind.TARGET)
                || function.parameters().stream()
                        .anyMatch(other -> String.valueOf(other.type().extent())
                                .matches(".*(?<!sizeOf\\()\\b" + parameter.name() + "\\b.*"));
        int sign = parameter.name().matches("(?i)[mnk]b?|nrhs|nnz.*|batch(Count|Size)|.*block(Dim.?|Size)") ? 1 : -1;
        long large = parameter.kind() == Kind.INT ? sign * (1_000_000_000L + position) : unique;
        long value = sizes ? size(function, parameter.name()) : large;
        double real = position + 0.25;
        if (parameter.passing() == Parameter.Passing.REF) {
            boolean single = parameter.kind() == Kind.FLOAT;
            return new Sample(
                    (float) real,
                    c -> assertEquals(real, single ? memory().getFloat(c) : memory().getDouble(c)),
                    NOTHING);
        }
        return switch (parameter.kind()) {
            case BYTE -> arriving((byte) 200, 200, parameter);
            case SHORT -> arriving((short) 60_000, 60_000, parameter);
            case CHAR -> arriving((char) ('L' + position), 'L' + position, parameter);
            case INT -> arriving((int) value, value, parameter);
            case FLOAT, DOUBLE -> arriving((float) real, Double.doubleToLongBits(real), parameter);
            default -> arriving(value, value, parameter);
        };
    }

    private static Sample arriving(Object java, long word, Parameter parameter) {
        return new Sample(java, c -> assertEquals(word, c, parameter.name()), NOTHING);
    }

    private static int size(Function function, String extent) {
        int position =
                function.parameters().stream().map(Parameter::name).toList().indexOf(extent);
        if (position >= 0) {
            return 3 + position;
        }
        return extent.matches("\\d+") ? Integer.parseInt(extent) : ANY_SIZE;
    }

    private static Sample complex(Kind kind, int position) {
        List<Double> parts = List.of(position + 0.5, -0.25);
        return kind == Kind.COMPLEX
                ? new Sample(
                        cuComplex.cuCmplx(position + 0.5f, -0.25f),
                        c -> assertEquals(
                                parts, List.of((double) memory().getFloat(c), (double) memory().getFloat(c + 4))),
                        NOTHING)
                : new Sample(
                        cuDoubleComplex.cuCmplx(position + 0.5, -0.25),
                        c -> assertEquals(parts, List.of(memory().getDouble(c), memory().getDouble(c + 8))),
                        NOTHING);
    }

    private static Sample handle(Parameter parameter, Object object, long value) {
        if (!parameter.isOut()) {
            return arriving(object, value, parameter);
        }
        LongConsumer inC = c -> {
            assertEquals(parameter.passing() == Parameter.Passing.INOUT ? value : 0, memory().getLong(c));
            if (parameter.kind() == Kind.ORDINAL) {
                memory().putInt(c, (int) value + 1);
            } else {
                memory().putLong(c, value + 1);
            }
        };
        return new Sample(object, inC, () -> assertEquals(value + 1, Legacy.valueOf(object)));
    }

    private static Sample array(Parameter parameter, int count, int major, Random random) {
        if (parameter.kind().isNumber()) {
            return numbers(parameter, count, random);
        }
        List<Object> elements = new ArrayList<>();
        LongConsumer inC = c -> {};
        for (int i = 0; i < count; i++) {
            long index = i;
            if (parameter.kind() == Kind.STRUCT) {
                StructImage image = new StructImage(parameter.type().requireStruct(), major);
                Sample one = struct(parameter, image, random);
                elements.add(one.java());
                inC = inC.andThen(
                        c -> one.inC().accept(c + index * image.struct().bytes()));
            } else if (parameter.kind() == Kind.STRINGS) {
                elements.add(parameter.name() + index);
                inC = inC.andThen(
                        c -> assertEquals(parameter.name() + index, CStrings.read(memory().getLong(c + 8 * index))));
            } else {
                long value = random.nextLong();
                elements.add(Legacy.withHandle(blank(parameter.type()), value));
                inC = inC.andThen(c -> assertEquals(value, memory().getLong(c + 8 * index)));
            }
        }
        return new Sample(
                elements.toArray((Object[]) Array.newInstance(elements.get(0).getClass(), 0)), inC, NOTHING);
    }

    /** An output has one element more than is needed, which must stay zero. */
    private static Sample numbers(Parameter parameter, int count, Random random) {
        Class<?> element = Map.<Kind, Class<?>>of(
                        Kind.BYTE, byte.class, Kind.INT, int.class, Kind.FLOAT, float.class, Kind.DOUBLE, double.class)
                .getOrDefault(parameter.kind(), long.class);
        Object values = Array.newInstance(element, parameter.isOut() ? count + 1 : count);
        ByteBuffer image = ByteBuffer.allocate(count * Long.BYTES).order(ByteOrder.nativeOrder());
        for (int i = 0; i < count; i++) {
            switch (parameter.kind()) {
                case BYTE -> Array.set(values, i, (byte) random.nextInt());
                case INT -> Array.set(values, i, random.nextInt());
                default -> Array.set(values, i, random.nextLong());
            }
            StructImage.putNumber(image, Array.get(values, i));
        }
        image.flip();
        if (!parameter.isOut()) {
            return new Sample(values, c -> assertEquals(image, Recorder.bytesAt(c, image.limit())), NOTHING);
        }
        Object result = Array.newInstance(element, count + 1);
        return new Sample(
                result,
                c -> Recorder.bytesAt(c, image.limit()).put(image),
                () -> assertArrayEquals(new Object[] {values}, new Object[] {result}, parameter.name()));
    }

    private static Sample stringOutput(Type type) {
        String[] result = new String[1];
        LongConsumer inC = type.extent() == null
                ? c -> memory().putLong(c, memory().addressOf(C_STRING))
                : c -> Recorder.bytesAt(c, 3).put(C_STRING.duplicate());
        return new Sample(result, inC, () -> assertEquals("ok", result[0]));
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
