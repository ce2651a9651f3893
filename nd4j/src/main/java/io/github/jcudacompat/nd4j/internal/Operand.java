package io.github.jcudacompat.nd4j.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.nd4j.linalg.api.buffer.DataBuffer;
import org.nd4j.linalg.api.complex.IComplexNDArray;
import org.nd4j.linalg.api.ndarray.INDArray;

/** Elements of an array or a view, in a chosen order. CUDA gets them without gaps, whatever their strides. */
final class Operand {
    final ElementType type;
    final int count;
    private final DataBuffer data;
    private final int offset;

    /** The dimension that varies fastest is the last. */
    private final int[] sizes;

    private final int[] strides;

    private Operand(ElementType type, DataBuffer data, int offset, int[] sizes, int[] strides, int count) {
        this.type = type;
        this.data = data;
        this.offset = offset;
        this.sizes = sizes;
        this.strides = strides;
        this.count = count;
    }

    static Operand of(int count, DataBuffer data, int offset, int stride) {
        return new Operand(ElementType.of(data, false), data, offset, new int[] {count}, new int[] {stride}, count);
    }

    /** Takes nd4j's letter for an order: {@code c} is row by row, and {@code f} column by column. */
    static Operand of(INDArray array, char order) {
        int rank = array.rank();
        return along(
                array,
                IntStream.range(0, rank)
                        .map(i -> order == 'f' ? rank - 1 - i : i)
                        .toArray());
    }

    /** Takes the dimensions from the slowest to the fastest. */
    static Operand along(INDArray array, int[] dimensions) {
        return new Operand(
                ElementType.of(array.data(), array instanceof IComplexNDArray),
                array.data(),
                array.offset(),
                Arrays.stream(dimensions).map(i -> array.shape()[i]).toArray(),
                Arrays.stream(dimensions).map(i -> array.stride()[i]).toArray(),
                array.length());
    }

    Operand first(int wanted) {
        if (wanted > count) {
            throw new IllegalArgumentException(wanted + " elements are needed of an array that has " + count);
        }
        return new Operand(type, data, offset, sizes, strides, Math.max(wanted, 0));
    }

    Operand requireType(ElementType expected) {
        if (type != expected) {
            throw new IllegalArgumentException("One operand has elements of " + expected + ", and another of " + type);
        }
        return this;
    }

    int bytes() {
        return Math.multiplyExact(count, type.bytes());
    }

    /** The elements without gaps: the array's own memory if they lie so, or else a copy. */
    ByteBuffer read() {
        ByteBuffer packed = room();
        if (!isDense()) {
            move(packed, true);
        }
        return packed;
    }

    /** Where new values go, before {@link #commit}. */
    ByteBuffer room() {
        return (isDense() ? data.asNio().slice(offset * type.precision, bytes()) : ByteBuffer.allocate(bytes()))
                .order(ByteOrder.nativeOrder());
    }

    /** Takes what {@link #room} or {@link #read} gave. */
    void commit(ByteBuffer packed) {
        if (!isDense()) {
            move(packed, false);
        }
    }

    void write(ByteBuffer packed) {
        commit(room().put(0, packed, 0, bytes()));
    }

    boolean isDense() {
        int step = type.parts;
        for (int i = sizes.length - 1; i >= 0; i--) {
            if (sizes[i] > 1 && strides[i] != step) {
                return false;
            }
            step *= sizes[i];
        }
        return true;
    }

    private void move(ByteBuffer packed, boolean reading) {
        ByteBuffer memory = data.asNio();
        int[] index = new int[sizes.length];
        int position = offset;
        for (int number = 0; number < count * type.parts; ) {
            for (int part = 0; part < type.parts; part++, number++) {
                if (reading) {
                    type.put(packed, number, type.get(memory, position + part));
                } else {
                    type.put(memory, position + part, type.get(packed, number));
                }
            }
            for (int i = sizes.length - 1; i >= 0; i--) {
                position += strides[i];
                if (++index[i] < sizes[i]) {
                    break;
                }
                position -= sizes[i] * strides[i];
                index[i] = 0;
            }
        }
    }
}
