package jcuda.compat.ptx.internal.math;

/** Operations on bits. A flag is 0 or 1. Unlike Java's, PTX's counts do not wrap around. */
public final class Bits {
    private Bits() {}

    public static int shiftLeft(int value, int count) {
        return (count & -Integer.SIZE) != 0 ? 0 : value << count;
    }

    public static long shiftLeft(long value, int count) {
        return (count & -Long.SIZE) != 0 ? 0 : value << count;
    }

    public static int shiftRight(int value, int count, int signed) {
        if ((count & -Integer.SIZE) != 0) {
            return value >> 31 & -signed;
        }
        return signed != 0 ? value >> count : value >>> count;
    }

    public static long shiftRight(long value, int count, int signed) {
        if ((count & -Long.SIZE) != 0) {
            return value >> 63 & -signed;
        }
        return signed != 0 ? value >> count : value >>> count;
    }

    /** A count of 0 to 32, by {@code .clamp} or by {@code .wrap}. */
    public static int count(int count, int clamps) {
        return clamps != 0 && (count & -Integer.SIZE) != 0 ? Integer.SIZE : count & (Integer.SIZE - 1);
    }

    /** {@code bfe}, of a value that has been extended by its sign. */
    public static long extract(long value, int position, int length, int signed) {
        int unused = Math.max(Long.SIZE - length, 0);
        return length == 0 ? 0 : shiftRight(shiftRight(value, position, signed) << unused, unused, signed);
    }

    /** {@code bfi} */
    public static long insert(long field, long into, int position, int length) {
        long mask = shiftLeft(~shiftLeft(-1L, length), position);
        return (into & ~mask) | (field << position & mask);
    }

    /** {@code bfind}, of a value that has been extended by its sign. With a width, it gives the shift to the top. */
    public static int find(long value, int signed, int width) {
        int position = Long.SIZE - 1 - Long.numberOfLeadingZeros(signed != 0 && value < 0 ? ~value : value);
        return width == 0 || position < 0 ? position : width - 1 - position;
    }

    /** {@code fns} */
    public static int findSet(int mask, int base, int offset) {
        long left = Math.max(Math.abs((long) offset), 1);
        for (int position = base; position >= 0 && position < Integer.SIZE; position += offset > 0 ? 1 : -1) {
            left -= mask >>> position & 1;
            if (left == 0 || offset == 0) {
                return left == 0 ? position : -1;
            }
        }
        return -1;
    }

    /** {@code lop3} */
    public static int lookUp(int a, int b, int c, int table) {
        return choose(a, lookUp(b, c, table >> 4), lookUp(b, c, table));
    }

    /** {@code prmt}, with four bits of the selector for each byte. */
    public static int permute(int low, int high, int selector) {
        long bytes = (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
        int result = 0;
        for (int i = 0; i < Integer.BYTES; i++) {
            int pick = selector >>> (4 * i);
            byte picked = (byte) (bytes >>> ((pick & 7) * Byte.SIZE));
            result |= (((pick & 8) != 0 ? picked >> 7 : picked) & 0xFF) << (i * Byte.SIZE);
        }
        return result;
    }

    private static int lookUp(int b, int c, int table) {
        return choose(b, choose(c, -(table >> 3 & 1), -(table >> 2 & 1)), choose(c, -(table >> 1 & 1), -(table & 1)));
    }

    private static int choose(int mask, int ifSet, int ifClear) {
        return (mask & ifSet) | (~mask & ifClear);
    }
}
