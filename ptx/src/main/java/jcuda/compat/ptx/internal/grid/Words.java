package jcuda.compat.ptx.internal.grid;

/** Reads and writes an array of ints as little-endian memory. Each address is a multiple of its access's size. */
public final class Words {
    private Words() {}

    static int countFor(int bytes) {
        return (bytes + Integer.BYTES - 1) / Integer.BYTES;
    }

    static boolean holds(int[] words, int address, int bytes, int alignment) {
        return (address & (Integer.MIN_VALUE | (alignment - 1))) == 0
                && address <= words.length * Integer.BYTES - bytes;
    }

    /** Extends with zeros. */
    public static long read(int[] words, int address, int bytes) {
        long word = Integer.toUnsignedLong(words[address >> 2]);
        if (bytes == Long.BYTES) {
            return (long) words[(address >> 2) + 1] << Integer.SIZE | word;
        }
        return word >>> ((address & 3) * Byte.SIZE) & maskOf(bytes);
    }

    public static void write(int[] words, int address, int bytes, long value) {
        int index = address >> 2;
        if (bytes == Long.BYTES) {
            words[index + 1] = (int) (value >>> Integer.SIZE);
        }
        int shift = (address & 3) * Byte.SIZE;
        int mask = (int) maskOf(bytes) << shift;
        words[index] = (words[index] & ~mask) | ((int) value << shift & mask);
    }

    static long maskOf(int bytes) {
        return -1L >>> (Long.SIZE - bytes * Byte.SIZE);
    }
}
