package java.lang.foreign;

import java.nio.Buffer;
import java.nio.ByteBuffer;

@SuppressWarnings("DoNotCallSuggester")
public interface MemorySegment {
    static MemorySegment ofAddress(long address) {
        throw new AssertionError();
    }

    static MemorySegment ofBuffer(Buffer buffer) {
        throw new AssertionError();
    }

    static MemorySegment ofArray(byte[] array) {
        throw new AssertionError();
    }

    static MemorySegment ofArray(char[] array) {
        throw new AssertionError();
    }

    static MemorySegment ofArray(short[] array) {
        throw new AssertionError();
    }

    static MemorySegment ofArray(int[] array) {
        throw new AssertionError();
    }

    static MemorySegment ofArray(long[] array) {
        throw new AssertionError();
    }

    static MemorySegment ofArray(float[] array) {
        throw new AssertionError();
    }

    static MemorySegment ofArray(double[] array) {
        throw new AssertionError();
    }

    static void copy(MemorySegment source, long sourceOffset, MemorySegment target, long targetOffset, long bytes) {
        throw new AssertionError();
    }

    long address();

    MemorySegment reinterpret(long bytes);

    MemorySegment asSlice(long offset, long bytes);

    ByteBuffer asByteBuffer();

    MemorySegment fill(byte value);

    byte get(ValueLayout.OfByte layout, long offset);

    int get(ValueLayout.OfInt layout, long offset);

    long get(ValueLayout.OfLong layout, long offset);

    void set(ValueLayout.OfInt layout, long offset, int value);

    void set(ValueLayout.OfLong layout, long offset, long value);

    Scope scope();

    interface Scope {
        boolean isAlive();
    }
}
