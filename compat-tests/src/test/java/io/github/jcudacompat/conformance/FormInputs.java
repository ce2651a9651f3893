package io.github.jcudacompat.conformance;

import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;

/**
 * The values that forms run on: each pair of edge values for the first two operands, and then seeded random ones, which
 * lean towards ties and the ends of other types' ranges. They depend on the operands' types and domains alone, so that
 * related forms have like results, which compress well.
 */
final class FormInputs {
    static final int BLOCK = 64;

    private static final int[] EXPONENTS = {
        -150, -149, -134, -133, -127, -126, -25, -24, -15, -14, -2, -1, 0, 1, 6, 7, 8, 10, 14, 15, 16, 22, 23, 24, 30,
        31, 32, 51, 52, 62, 63, 64, 126, 127, 128
    };
    private static final int[] FRACTIONS = {7, 10, 23, 52};
    private static final long[] LARGE_COUNTS = {127, 128, 255, 256, 257, 288, 0x1_0001, 0x8000_0000L, 0xffff_ffffL};

    private final ValueType type;
    private final String domain;
    private final Random random;
    private final long[] edges;

    private FormInputs(Form.Operand operand, int position) {
        type = operand.type();
        domain = operand.domain();
        random = new Random(0x9e37_79b9_7f4a_7c15L * (position + 1));
        edges = type.isFloat() ? floatEdges() : integerEdges();
    }

    /** A column of values for each operand. */
    static long[][] of(List<Form.Operand> operands) {
        int cases = operands.size() < 2 ? 512 : 1024;
        long[][] columns = new long[operands.size()][cases];
        int stride = 1;
        for (int position = 0; position < columns.length; position++) {
            FormInputs inputs = new FormInputs(operands.get(position), position);
            int edges = inputs.edges.length;
            int paired = (int) Math.pow(edges, Math.min(columns.length, 2));
            for (int i = 0; i < cases; i++) {
                int edge = position < 2 ? i / stride % edges : inputs.random.nextInt(edges);
                columns[position][i] = inputs.next(i, i < paired ? edge : -1);
            }
            stride *= edges;
        }
        return columns;
    }

    private long next(int index, int edge) {
        long value = lane(index, edge);
        if (type.lanes() == 2) {
            value |= lane(index, edge < 0 ? edge : random.nextInt(edges.length)) << type.bits();
        }
        // An instruction on bytes must ignore the rest of the register.
        return type.bits() == Byte.SIZE ? value | random.nextInt(256) << Byte.SIZE : value;
    }

    private long lane(int index, int edge) {
        long any = (edge >= 0 ? edges[edge] : type.isFloat() ? randomFloat() : randomInteger()) & type.mask();
        return type.mask()
                & switch (domain) {
                    case "" -> any;
                    case "nonzero" -> any == 0 ? 3 : any;
                    case "count" -> random.nextInt(8) == 0 ? pick(LARGE_COUNTS) : random.nextInt(68);
                    case "few" -> few(index / BLOCK);
                    default -> inRange(any);
                };
    }

    /** The first two blocks each agree on a value. */
    private long few(int block) {
        long choice = block < 2 ? block : random.nextInt(block + 2);
        return type.isPredicate() ? choice : Long.rotateRight(choice, 1) + (choice >> 2 << 33);
    }

    private long inRange(long any) {
        String[] ends = domain.split("\\.\\.");
        double low = Double.parseDouble(ends[0]);
        double high = Double.parseDouble(ends[1]);
        if (!type.isFloat()) {
            return (long) low + random.nextInt((int) (high - low) + 1);
        }
        long lane = any;
        while (Double.isFinite(type.toDouble(lane)) && (type.toDouble(lane) < low || type.toDouble(lane) > high)) {
            lane = randomFloat();
        }
        return lane;
    }

    private long[] integerEdges() {
        long top = type.sign();
        long half = 1L << type.bits() / 2;
        return new long[] {
            0,
            1,
            2,
            3,
            -1,
            -2,
            top,
            top - 1,
            top + 1,
            top >>> 1,
            half,
            half - 1,
            -half,
            half >>> 1,
            0x7f,
            0x80,
            0xff,
            0x80_0000,
            0xff_ffff,
            0x5555_5555_5555_5555L
        };
    }

    private long[] floatEdges() {
        long normal = 1L << type.fraction();
        long one = type.bias() * normal;
        long infinity = type.infinity();
        LongStream signed = LongStream.of(
                        0, 1, normal - 1, normal, one - 1, one, one + 1, one + normal * 3 / 2, infinity - 1, infinity)
                .flatMap(magnitude -> LongStream.of(magnitude, magnitude | type.sign()));
        long halfUlp = one - (type.fraction() + 1) * normal;
        return LongStream.concat(signed, LongStream.of(one - normal, halfUlp, infinity + normal / 2, infinity + 1, -1))
                .toArray();
    }

    private long randomInteger() {
        if (random.nextInt(4) == 0) {
            return random.nextLong();
        }
        int length = random.nextInt(type.bits());
        long magnitude = 1L << length | digits(length);
        return random.nextInt(3) == 0 ? -magnitude : magnitude;
    }

    private long randomFloat() {
        int bias = type.bias();
        int exponent = switch (random.nextInt(8)) {
            case 0 -> random.nextInt(2 * bias + 1);
            case 1 -> random.nextInt(3);
            case 2, 3, 4 -> bias + EXPONENTS[random.nextInt(EXPONENTS.length)];
            default -> bias - 4 + random.nextInt(9);
        };
        if (exponent < 0 || exponent > 2 * bias) {
            return randomFloat();
        }
        return (random.nextBoolean() ? type.sign() : 0) | (long) exponent << type.fraction() | digits(type.fraction());
    }

    /** The bits after a leading one: any, none, all, or at or beside a tie of a shorter format. */
    private long digits(int length) {
        long all = (1L << length) - 1;
        int kept = random.nextBoolean() ? FRACTIONS[random.nextInt(FRACTIONS.length)] : random.nextInt(length + 1);
        long tie = 1L << Math.max(length - kept - 1, 0);
        return all
                & switch (random.nextInt(8)) {
                    case 0 -> random.nextInt(3) - 1;
                    case 1 -> -tie + random.nextInt(3) - 1;
                    case 2, 3, 4 -> (random.nextLong() & -tie | tie) + random.nextInt(3) - 1;
                    default -> random.nextLong();
                };
    }

    private long pick(long[] values) {
        return values[random.nextInt(values.length)];
    }
}
